"""Fits every game, every player and the curve together, in memory and in linear time."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ratings.belief import (
    GAME_VARIANCE,
    NOISE_VARIANCE,
    PLAYER_VARIANCE,
    Tally,
    is_outlier,
    tempered,
    to_log,
    to_ms,
)
from ratings.curve import INTERCEPT_VARIANCE, Curve

# A fixed number keeps the time linear. Far-out times are tempered after the first few.
SWEEPS = 30
TEMPER_AFTER = 8
# A time nearer than this to its fitted value is no surprise, so it needs no closer look.
PLAIN_GAP = 0.6


@dataclass(eq=False, slots=True)
class Term:
    """A game or a player, with the id of the other party to each of its solves."""

    others: "array[int]" = field(default_factory=lambda: array("q"))
    log_total: float = 0


@dataclass(eq=False, slots=True)
class GameTerm(Term):
    score: int = 0
    solve_ids: "array[int]" = field(default_factory=lambda: array("q"))
    log_times: "array[float]" = field(default_factory=lambda: array("d"))


class JointFit:
    """Solves for the games and for the players in turn, each given the other."""

    def __init__(self) -> None:
        self.games: defaultdict[int, GameTerm] = defaultdict(GameTerm)
        self.players: defaultdict[int, Term] = defaultdict(Term)
        self.typical: dict[int, float] = {}
        self.slowness: dict[int, float] = {}
        self.curve = Curve()
        self.solves = 0
        # The milliseconds expected, by the solve's id.
        self.outliers: dict[int, int] = {}

    def add(self, solve_id: int, player_id: int, game_id: int, score: int, clock_ms: int) -> None:
        game, player, log_ms = self.games[game_id], self.players[player_id], to_log(clock_ms)
        game.score = score
        game.others.append(player_id)
        game.solve_ids.append(solve_id)
        game.log_times.append(log_ms)
        player.others.append(game_id)
        game.log_total += log_ms
        player.log_total += log_ms
        self.solves += 1

    def run(self) -> Iterator[int]:
        """Yields after each sweep."""
        self.slowness = dict.fromkeys(self.players, 0.0)
        for sweep in range(SWEEPS):
            if sweep == TEMPER_AFTER:
                self._temper()
            self._centre()
            self._sweep()
            yield sweep

    def game_tallies(self) -> dict[int, Tally]:
        """Each has the fitted mean, and a weight that allows for doubt about its players."""
        weights = _solve_weights(self.players, PLAYER_VARIANCE)
        return {
            pk: _with_mean(game, weights, self.typical[pk], self._expected(game), GAME_VARIANCE)
            for pk, game in self.games.items()
        }

    def player_tallies(self) -> dict[int, Tally]:
        weights = _solve_weights(self.games, GAME_VARIANCE)
        return {
            pk: _with_mean(player, weights, self.slowness[pk], 0, PLAYER_VARIANCE)
            for pk, player in self.players.items()
        }

    def _expected(self, game: GameTerm) -> float:
        return self.curve.of_score(game.score)

    def _sweep(self) -> None:
        games = [(pk, game, _given(game, self.slowness)) for pk, game in self.games.items()]
        self.curve = self.curve.fitted((game.score, tally) for _, game, tally in games)
        self.typical = {pk: tally.of_game(self._expected(game)).mean for pk, game, tally in games}
        self.slowness = {
            pk: _given(player, self.typical).of_player().mean for pk, player in self.players.items()
        }

    def _centre(self) -> None:
        """Faster players and slower games fit the times as well, so only the priors can choose.

        Sweeps alone would creep towards their choice; this goes straight there.
        """
        pull = sum(self.slowness.values()) / PLAYER_VARIANCE
        pull -= self.curve.intercept / INTERCEPT_VARIANCE
        shift = pull / (len(self.slowness) / PLAYER_VARIANCE + 1 / INTERCEPT_VARIANCE)
        self.slowness = {pk: slowness - shift for pk, slowness in self.slowness.items()}

    def _temper(self) -> None:
        """Judges each far-out time by all the other solves."""
        games, players = self.game_tallies(), self.player_tallies()
        for game_id, game in self.games.items():
            belief = games[game_id].of_game(self._expected(game))
            solves = zip(game.solve_ids, game.others, game.log_times, strict=True)
            for solve_id, player_id, log_ms in solves:
                if abs(log_ms - belief.mean - self.slowness[player_id]) < PLAIN_GAP:
                    continue
                game_rest = games[game_id].minus(log_ms, players[player_id].of_player())
                player_rest = players[player_id].minus(log_ms, belief)
                typical, slowness = game_rest.of_game(self._expected(game)), player_rest.of_player()
                if is_outlier(log_ms, typical, player_rest):
                    self.outliers[solve_id] = to_ms(typical.mean + slowness.mean)
                change = tempered(log_ms, typical, slowness) - log_ms
                game.log_total += change
                self.players[player_id].log_total += change


def _given(term: Term, means: dict[int, float]) -> Tally:
    """The term's tally if its other parties' means were certain."""
    left = term.log_total - sum(map(means.__getitem__, term.others))
    return Tally(len(term.others), len(term.others) / NOISE_VARIANCE, left / NOISE_VARIANCE)


def _solve_weights(terms: Mapping[int, Term], prior_variance: float) -> dict[int, float]:
    """What one solve of each term weighs, when the term is known from its other solves."""
    return {
        pk: 1
        / (NOISE_VARIANCE + 1 / ((len(term.others) - 1) / NOISE_VARIANCE + 1 / prior_variance))
        for pk, term in terms.items()
    }


def _with_mean(
    term: Term, weights: dict[int, float], mean: float, prior: float, prior_variance: float
) -> Tally:
    weight = sum(map(weights.__getitem__, term.others))
    return Tally(len(term.others), weight, mean * weight + (mean - prior) / prior_variance)
