"""How far members have got with a game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Membership
from games.models import Game, LevelName
from solves.challenges.invitation import kind_in_words, rule_to_tell
from solves.models import Attempt, Status


class Stage(models.TextChoices):
    SOLVED = "solved", _("Solved")
    HELPED = "solved_with_help", _("Solved with help")
    PLAYING = "playing", _("Playing")
    GIVEN_UP = "given_up", _("Given up")
    KNEW_ANSWER = "knew_answer", _("Knew the answer")
    NOT_STARTED = "not_started", _("Not started")


@dataclass(frozen=True)
class Progress:
    stage: Stage
    attempt: Attempt | None = None

    @property
    def solve(self) -> Attempt | None:
        return self.attempt if self.stage in (Stage.SOLVED, Stage.HELPED) else None

    @property
    def elapsed_ms(self) -> int | None:
        return self.solve.clock_ms if self.solve else None

    @property
    def ranked(self) -> bool:
        return self.attempt is not None and self.attempt.counts


@dataclass(frozen=True)
class MemberProgress:
    member: Membership
    progress: Progress


@dataclass(frozen=True)
class Pinned:
    game: Game
    mine: Progress
    members: list[MemberProgress] | None
    # The members who have solved it, whom every member sees.
    times: list[MemberProgress] = field(default_factory=list)

    @property
    def level(self) -> LevelName:
        return LevelName(self.game.level_id)

    @property
    def kind(self) -> str:
        return kind_in_words(self.game)

    @property
    def rule(self) -> str:
        return rule_to_tell(self.game)

    @property
    def counts(self) -> list[tuple[Stage, int]]:
        stages = [row.progress.stage for row in self.members or ()]
        return [(stage, stages.count(stage)) for stage in Stage if stage in stages]


def progress_of(attempts: Sequence[Attempt]) -> Progress:
    """One player's attempts at one game, oldest first. The first solve stands, but no second go."""
    if not attempts:
        return Progress(Stage.NOT_STARTED)
    first_goes = [attempt for attempt in attempts if not attempt.second_go]
    if not first_goes:
        return Progress(Stage.KNEW_ANSWER, attempts[-1])
    helped = False
    for attempt in first_goes:
        # A merge of players can leave several first goes, and one given up showed the answer.
        helped = helped or attempt.helped or attempt.status == Status.GIVEN_UP
        if attempt.status == Status.SOLVED:
            return Progress(
                Stage.HELPED if helped and not attempt.counts else Stage.SOLVED, attempt
            )
    return Progress(Stage.PLAYING if first_goes[-1].is_open else Stage.GIVEN_UP, first_goes[-1])


def attempts_by_player(members: Sequence[Membership], **match: object) -> dict[int, list[Attempt]]:
    """Oldest first, in one query."""
    players = [member.player_id for member in members]
    found = defaultdict(list)
    for attempt in Attempt.objects.filter(player__in=players, **match).order_by("started_at", "pk"):
        found[attempt.player_id].append(attempt)
    return found


def pinned_for(viewer: Membership, members: Sequence[Membership]) -> Pinned | None:
    """Everyone sees the times. Only the owner sees who is playing, gave up or had help."""
    game = viewer.club.pinned
    if game is None or game.status == Game.Status.RESERVED:
        return None
    attempts = attempts_by_player([viewer, *members], game=game)
    mine = progress_of(attempts[viewer.player_id])
    rows = [MemberProgress(member, progress_of(attempts[member.player_id])) for member in members]
    times = sorted((row for row in rows if row.progress.solve), key=_by_time)
    return Pinned(game, mine, sorted(rows, key=_order) if viewer.is_owner else None, times)


def _by_time(row: MemberProgress) -> tuple[bool, int]:
    return not row.progress.ranked, row.progress.elapsed_ms or 0


def _order(row: MemberProgress) -> tuple[int, bool, int]:
    progress = row.progress
    return list(Stage).index(progress.stage), not progress.ranked, progress.elapsed_ms or 0
