"""Makes up who played what, how it went and how long it took. It stores nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, filterfalse
from operator import attrgetter
from random import Random

from django.conf import settings

from games.models import Game, Variant
from ratings.estimates import QUEUE_SOLVES
from solves.fair_play import LEVELS_JUDGED_BY_ORDER
from solves.models import HeldReason, ModerationStatus, Source, Status, Unranked
from solves.play.start import LOTS
from sudokusite.demo.games import Shelf
from sudokusite.demo.people import Day, Person

# A typical player's median at each level, before any practice.
TYPICAL_MS = {"easy": 330e3, "medium": 520e3, "hard": 800e3, "expert": 1100e3, "master": 1500e3}
# How long a variant takes beside classic at the same level.
VARIANT_PACES = {"4x4": 0.12, "6x6": 0.4, "diagonal": 1.1, "jigsaw": 1.25, "killer": 1.8}
TRIES_AT_DEALING = 8
# So that curators have queues to try, the first game of these levels takes this many times as long
# as it should. Its link is passed round, so that a small run gives it enough solves.
MISLEVELLED = {"easy": 3.5, "medium": 3.5, "hard": 0.28, "expert": 0.28}
SHARE_MISLEVELLED = 0.4
# Of the ranked solves by players with this many attempts, one in so many is far too quick for them.
REGULARS_ATTEMPTS = 10
SOLVES_AN_OUTLIER = 400
OUTLIERS_PACE = 0.12
# The last day has a few solves held for each of these, which took this share of a typical time.
HELD_PACES = {HeldReason.ORDER: 1 / 6, HeldReason.SPEED: 1 / 16}
MAX_HELD_FOR_A_REASON = 3


@dataclass(eq=False, slots=True)
class Play:
    """An attempt. Its choices are plain strings, as the database drivers want them."""

    person: Person
    game: Game
    source: str
    first_go: bool
    # Since the start of its day.
    start_ms: int
    elapsed_ms: int
    status: str = Status.SOLVED.value
    unranked_reason: str = ""
    review: str = ModerationStatus.NONE.value
    held_reason: str = ""
    helped: bool = False
    # The share of the blanks that it filled.
    progress: float = 1
    # The solve whose challenge it took up.
    rival: "Play | None" = None
    challenges: bool = False
    id: int = 0

    @property
    def counts(self) -> bool:
        return self.status == Status.SOLVED and not self.unranked_reason and not self.held_reason


class Crowd:
    """The players, who are led through their days in order."""

    def __init__(self, people: list[Person], shelf: Shelf, random: Random) -> None:
        self.people, self.shelf, self.random = people, shelf, random
        self.challenges: list[Play] = []
        self.wanting = {level: list(games) for level, games in shelf.dealable.items()}
        # In turn and not by lot, so that a small run has every variant.
        self.others = cycle(shelf.others)
        self.solves: Counter[int] = Counter()
        self.regulars_solves = 0
        self.open_endings = cycle((Status.PLAYING, Status.PAUSED, Status.PLAYING))

    def play(self, day: Day, solves: int, *, last: bool, challenging: bool) -> list[Play]:
        """A day's attempts in the order of their starts, exactly `solves` of them solved."""
        plays: list[Play] = []
        for person, count in self._turnout(solves).items():
            plays += self._visit(person, day, count, last)
        plays.sort(key=attrgetter("start_ms"))
        if last:
            self._hold_a_few(plays)
        if challenging:
            for play in plays:
                chance = 0.3 if play.person is self.people[0] else 0.03
                play.challenges = play.counts and self.random.random() < chance
            self.challenges = [play for play in plays if play.challenges] or self.challenges
        return plays

    def _hold_a_few(self, plays: list[Play]) -> None:
        """The latest are taken, since those have their moves."""
        for reason, pace in HELD_PACES.items():
            suitable = [
                play
                for play in plays
                if play.counts
                and play.person is not self.people[0]
                and play.game.variant == Variant.CLASSIC
                and play.game.level_id in LEVELS_JUDGED_BY_ORDER
                and play.game is not self.shelf.dealable[play.game.level_id][0]
            ]
            for play in suitable[::-1][: min(MAX_HELD_FOR_A_REASON, len(suitable) // 3)]:
                play.elapsed_ms = min(play.elapsed_ms, int(TYPICAL_MS[play.game.level_id] * pace))
                play.review, play.held_reason = ModerationStatus.HELD.value, reason.value

    def _turnout(self, solves: int) -> Counter[Person]:
        """People play in spells, which makes streaks. The first comes nearly every day."""
        first, *others = self.people
        for person in others:
            if self.random.random() < 0.1:
                person.active = not person.active
        active = [first, *(person for person in others if person.active)]
        sure = [first] if solves and self.random.random() < 0.95 else []
        weights = [person.keenness for person in active]
        return Counter(sure + self.random.choices(active, weights, k=solves - len(sure)))

    def _visit(self, person: Person, day: Day, solves: int, last: bool) -> Iterator[Play]:
        chance = self.random.random
        endings = [Status.SOLVED] * solves
        if chance() < 0.06:
            endings.append(Status.GIVEN_UP)
        if last and (person is self.people[0] or chance() < 0.1):
            # In turn and not by lot, so that a small run has both.
            endings.append(next(self.open_endings))
        starts = sorted(int(chance() * (day.length_ms - day.longest_ms)) for _ in endings)
        for turn, (status, start_ms) in enumerate(zip(endings, starts, strict=True)):
            game, source, rival = self._choose(person, day, turn)
            elapsed_ms = self._time(person, game, day)
            play = Play(person, game, source, not person.has_seen(game), start_ms, elapsed_ms)
            play.rival = rival
            self._end(play, status)
            person.see(game)
            self._count(play)
            person.attempts += 1
            yield play
        person.last_game = game

    def _choose(self, person: Person, day: Day, turn: int) -> tuple[Game, str, Play | None]:
        level, luck = self.random.choice(person.levels), self.random.random()
        if luck < 0.25 or (turn == 0 and (luck < 0.6 or person is self.people[0])):
            daily = self.shelf.dailies[day.date, level]
            if not person.has_seen(daily):
                return daily, Source.DAILY.value, None
        elif luck > 0.98 and person.last_game:
            return person.last_game, Source.LINK.value, None
        elif luck > 0.9 and self.challenges:
            rival = self.random.choice(self.challenges)
            if not person.has_seen(rival.game):
                return rival.game, Source.LINK.value, rival
        elif 0.8 < luck <= 0.9 and self.shelf.others:
            other = next(self.others)
            if not person.has_seen(other):
                return other, Source.DEALT.value, None
        first = self.shelf.dealable[level][0]
        is_due = level in MISLEVELLED and not person.has_seen(first)
        if is_due and self.random.random() < SHARE_MISLEVELLED:
            return first, Source.LINK.value, None
        if game := self._deal(person, level):
            return game, Source.DEALT.value, None
        return self.random.choice(self.shelf.dealable[level]), Source.LINK.value, None

    def _count(self, play: Play) -> None:
        game = play.game
        self.solves[game.pk] += play.counts
        is_judged = self.solves[game.pk] >= QUEUE_SOLVES
        game.played, game.deals_wanted = True, 0 if is_judged else max(game.deals_wanted - 1, 0)

    def _deal(self, person: Person, level: str) -> Game | None:
        """As `solves.play.start.deal` does, with the shelf for the games that it would make."""
        wanting = self.wanting[level]
        wanting[:] = sorted(
            filter(attrgetter("deals_wanted"), wanting), key=attrgetter("deals_wanted")
        )
        unseen = list(filterfalse(person.has_seen, wanting))
        started = [game for game in unseen if game.played]
        if drawn := started[self.random.randrange(LOTS) :] or unseen[len(started) :]:
            return drawn[0]
        games = self.random.choices(self.shelf.dealable[level], k=TRIES_AT_DEALING)
        return next(filterfalse(person.has_seen, games), None)

    def _time(self, person: Person, game: Game, day: Day) -> int:
        """Log-normal, and shorter with practice by a power law."""
        practice = (1 + person.attempts / 10) ** -0.15
        median = TYPICAL_MS[game.level_id] * person.slowness * practice
        median *= VARIANT_PACES.get(game.variant, 1)
        if game is self.shelf.dealable[game.level_id][0]:
            median *= MISLEVELLED.get(game.level_id, 1)
        elapsed = median * self.random.lognormvariate(0, 0.25)
        if elapsed > day.longest_ms:
            elapsed = day.longest_ms * self.random.uniform(0.7, 1)
        return int(elapsed)

    def _end(self, play: Play, status: Status) -> None:
        luck = self.random.random()
        if status != Status.SOLVED:
            play.status, play.progress = status.value, self.random.uniform(0.2, 0.7)
            play.elapsed_ms = int(play.elapsed_ms * play.progress)
        play.helped = luck < 0.05
        if not play.first_go:
            play.unranked_reason = Unranked.SEEN.value
        elif play.helped:
            play.unranked_reason = Unranked.HELP.value
        elif luck < 0.09 or status == Status.PAUSED:
            play.unranked_reason = Unranked.PAUSED.value
        elif status == Status.SOLVED:
            self._rush_now_and_then(play)
            fastest = settings.SUDOKU_MIN_MS_PER_CELL * play.game.blanks
            if luck > 0.995:
                play.elapsed_ms = min(play.elapsed_ms, 200 * play.game.blanks)
            if luck > 0.995 or play.elapsed_ms < fastest:
                play.review, play.held_reason = (
                    ModerationStatus.HELD.value,
                    HeldReason.TOO_FAST.value,
                )

    def _rush_now_and_then(self, play: Play) -> None:
        """The first few come early, so that a small run has outliers too."""
        if play.person.attempts < REGULARS_ATTEMPTS or play.game.variant != Variant.CLASSIC:
            return
        self.regulars_solves += 1
        if self.regulars_solves in (1, 10) or self.regulars_solves % SOLVES_AN_OUTLIER == 0:
            play.elapsed_ms = int(play.elapsed_ms * OUTLIERS_PACE)
