"""How the races against a challenge went."""

from dataclasses import dataclass

from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from accounts.models import shown
from core.paging import Page, take_page
from solves.challenges.racing import first_goes_at
from solves.models import OPEN, RANKED, Attempt, Challenge, Race, Status
from solves.templatetags.clock import clock


def racers(challenge: Challenge, number: int = 1) -> Page[Attempt]:
    """Ranked solves by time, then unranked ones, then those still playing or given up."""
    return take_page(_results(challenge.pk, challenge.attempt.player_id), number)


def _results(challenge: int, sender: int) -> QuerySet[Attempt]:
    """Whoever raced with the answer known is listed with their first go instead."""
    first_go = first_goes_at(OuterRef("attempt__player"), OuterRef("attempt__game")).values("pk")
    standing = Case(When(attempt__second_go=False, then="attempt"), default=Subquery(first_go[:1]))
    group = Case(
        When(RANKED, then=0),
        When(status=Status.SOLVED, then=1),
        When(status__in=OPEN, then=2),
        default=3,
    )
    return (
        Attempt.objects.filter(
            pk__in=Race.objects.filter(challenge=challenge).values_list(standing)
        )
        .filter(shown("player__"))
        .exclude(player=sender)
        .select_related("player__user")
        .order_by(group, "clock_ms", "pk")
    )


@dataclass(frozen=True)
class Duel:
    """Two attempts at one game that are over, as the player of `mine` sees them."""

    mine: Attempt
    theirs: Attempt

    @property
    def sides(self) -> tuple[Attempt, Attempt]:
        return self.mine, self.theirs

    @property
    def winner(self) -> Attempt | None:
        """Nobody in a tie, or if the better result is unranked."""
        first, second = sorted(self.sides, key=_seconds)
        return first if first.counts and _seconds(first) < _seconds(second) else None

    @property
    def verdict(self) -> str:
        mine, theirs = _seconds(self.mine), _seconds(self.theirs)
        if any(side.status != Status.SOLVED for side in self.sides):
            return _("Only one of you solved it.")
        if mine == theirs:
            return _("A dead heat.")
        gap = {"time": clock(int(abs(mine - theirs)) * 1000)}
        if self.winner is None:
            return _("%(time)s apart, but the faster solve is unranked.") % gap
        if self.winner == self.mine:
            return _("You won by %(time)s.") % gap
        return _("You lost by %(time)s.") % gap


def duel_of(race: Attempt, challenge: Challenge) -> Duel | None:
    """The racer beside the sender, with the go that `racers` lists for them."""
    mine = first_goes_at(race.player, race.game_id).first() if race.second_go else race
    return Duel(mine, challenge.attempt) if mine and not mine.is_open else None


def duel_with_leader(challenge: Challenge, page: Page[Attempt]) -> Duel | None:
    """The sender beside the best who took it up."""
    over = (attempt for attempt in page.items if not attempt.is_open)
    leader = next(over, None) if page.number == 1 else None
    return Duel(challenge.attempt, leader) if leader else None


def _seconds(attempt: Attempt) -> float:
    """Whole seconds, so that the verdict agrees with the times on show."""
    return attempt.clock_ms // 1000 if attempt.status == Status.SOLVED else float("inf")
