"""Refits every game, every player and the curve together, in linear time.

It reads and writes in steps so short that play goes on meanwhile.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tqdm import tqdm

from accounts.models import Player
from core.jobs import short_write
from games.models import Game, Variant
from ratings.calibrate import (
    calibrate_variant,
    estimates_of,
    in_chunks,
    recount_games,
    recount_player,
    save_curve,
)
from ratings.estimates import (
    GAME_VARIANCE,
    INTERCEPT_VARIANCE,
    NOISE_VARIANCE,
    PLAYER_VARIANCE,
    Curve,
    Tally,
    is_outlier,
    tempered,
    to_log,
    to_ms,
)
from ratings.models import GameEstimate, Outlier, Rating
from ratings.store import write_estimate, write_rating
from solves.models import Attempt

# A fixed number keeps the time linear. Far-out times are tempered after the first few.
SWEEPS = 30
TEMPER_AFTER = 8
# A time nearer than this to its fitted value is no surprise, so it needs no closer look.
PLAIN_GAP = 0.6
SOLVES_AT_A_TIME = 5000
OTHER_VARIANTS = tuple(name for name in Variant.values if name != Variant.CLASSIC)

Step = TypeVar("Step")
Revisions = dict[int, int]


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


def refit() -> JointFit:
    """Whatever play changes in the meantime is recounted at the end, so that nothing is lost.

    The fit that it returns is classic's.
    """
    estimates = dict(estimates_of(Variant.CLASSIC).values_list("pk", "revision"))
    ratings = dict(Rating.objects.values_list("pk", "revision"))
    fit = _read()
    for _ in _watch(fit.run(), "Fitting", SWEEPS):
        pass
    curve = save_curve(Variant.CLASSIC, fit.curve, fit.solves)
    games, players = fit.game_tallies(), fit.player_tallies()
    overtaken: list[int] = []
    for ids in _watch(in_chunks({*games, *estimates}), "Saving games"):
        overtaken += _save_estimates(ids, games, curve, estimates)
    for ids in _watch(in_chunks({*players, *ratings}), "Saving players"):
        _save_ratings(ids, players, ratings)
    for pk in overtaken:
        recount_games([pk])
    for ids in _watch(in_chunks(fit.outliers), "Saving outliers"):
        _save_outliers(ids, fit.outliers)
    # They come last, since they allow for who played by the new ratings.
    for variant in _watch(OTHER_VARIANTS, "Fitting variants"):
        calibrate_variant(variant, afresh=True)
    return fit


def _read() -> JointFit:
    fit = JointFit()
    last = Attempt.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    solves = (
        Attempt.objects.rated()
        .filter(game__variant=Variant.CLASSIC)
        .values_list("pk", "player", "game", "game__score", "clock_ms")
    )
    for start in _watch(range(0, last, SOLVES_AT_A_TIME), "Reading solves"):
        for solve in solves.filter(pk__gt=start, pk__lte=start + SOLVES_AT_A_TIME):
            fit.add(*solve)
    return fit


@short_write()
def _save_estimates(
    ids: Sequence[int], tallies: dict[int, Tally], curve: Curve, before: Revisions
) -> list[int]:
    """Returns the ids of the games that changed while their solves were being fitted."""
    now = dict(GameEstimate.objects.filter(pk__in=ids).values_list("pk", "revision"))
    overtaken = []
    for game in Game.objects.filter(pk__in=ids).order_by("pk"):
        written = write_estimate(game, tallies.get(game.pk, Tally()), curve, now.get(game.pk, 0))
        if not written or now.get(game.pk) != before.get(game.pk):
            overtaken.append(game.pk)
    return overtaken


@short_write()
def _save_ratings(ids: Sequence[int], tallies: dict[int, Tally], before: Revisions) -> None:
    players = list(Player.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"))
    now = dict(Rating.objects.filter(pk__in=ids).values_list("pk", "revision"))
    for player in players:
        if now.get(player.pk) == before.get(player.pk):
            write_rating(player.pk, tallies.get(player.pk, Tally()), now.get(player.pk, 0))
        else:
            recount_player(player)


@short_write()
def _save_outliers(ids: Sequence[int], expected: dict[int, int]) -> None:
    # The lock keeps a solve from being deleted under its new row.
    solves = Attempt.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk")
    rows = [Outlier(solve=solve, expected_ms=expected[solve.pk]) for solve in solves.only("pk")]
    Outlier.objects.bulk_create(rows, ignore_conflicts=True)


def _watch(steps: Iterable[Step], doing: str, total: int | None = None) -> Iterable[Step]:
    return tqdm(steps, doing, total, unit="step", disable=None, delay=0.3)
