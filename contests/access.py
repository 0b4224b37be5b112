"""Who may see a contest, who is in it, and who hosts it.

Every change to a contest or its entrants holds its lock, except opening the game. `accounts.locks`
has the order of locks.
"""

from django.db import connection
from django.db.models import F

from accounts.locks import lock_rows
from accounts.models import Player, is_pupil
from clubs.models import Club, Membership
from contests.models import Contest, Entrant
from contests.refusals import MembersOnly, UnknownContest


def read_code(code: str) -> str:
    """A code that was typed from a screen may be in capitals."""
    if not (code.isascii() and code.isalnum()):
        raise UnknownContest
    return code.lower()


def find_contest(code: str, viewer: Player | None) -> Contest:
    contest = Contest.objects.filter(code=read_code(code)).first()
    if contest is None:
        raise UnknownContest
    # Whoever has played in a club's may see how it went, even after leaving. Not so in a class's.
    has_played = (
        contest.members_only and viewer and contest.entrants.present().filter(player=viewer)
    )
    if not has_played or is_for_class(contest):
        require_member(viewer, contest)
    return contest


def is_for_class(contest: Contest) -> bool:
    if not contest.members_only:
        return False
    if contest.club_id is None:
        # Pupils outlast their class for a moment.
        return contest.entrants.filter(is_pupil("player__")).exists()
    return Club.objects.filter(pk=contest.club_id, kind=Club.Kind.CLASS).exists()


def is_member(player: Player | None, contest: Contest) -> bool:
    if player is None or contest.club_id is None:
        return False
    return Membership.objects.filter(club=contest.club_id, player=player).exists()


def require_member(player: Player | None, contest: Contest) -> None:
    """A pupil has their class's contests, and no open ones."""
    if player and player.is_pupil and not contest.members_only:
        raise UnknownContest
    if contest.members_only and not is_member(player, contest):
        raise MembersOnly


def host_of(contest: Contest) -> int | None:
    """The host's player id. If they are gone or banned, their stand-in's or the first player's.

    It is never a pupil's.
    """
    active = contest.entrants.active().exclude(is_pupil("player__")).order_by("-stands_in", "pk")
    players = list(active.values_list("player", flat=True))
    return contest.host_id if contest.host_id in players else next(iter(players), None)


def lock(contest: Contest) -> Contest:
    """Queues this transaction behind the contest's others, and rereads the contest."""
    if contest.club_id:
        lock_rows(Club.objects.filter(pk=contest.club_id))
    row = Contest.objects.select_for_update(no_key=True).filter(pk=contest.pk)
    values = row.values().first()
    if values is None:
        raise UnknownContest
    for column, value in values.items():
        setattr(contest, column, value)
    return contest


def record_change(contest: Contest, **values: object) -> None:
    """Stores these values, if any, and makes the next poll in every process read afresh."""
    Contest.objects.filter(pk=contest.pk).update(version=F("version") + 1, **values)
    for field, value in values.items():
        setattr(contest, field, value)
    contest.version += 1


def lock_clubs_and_contests(*player_ids: int) -> None:
    """Steps 2 and 3 of `accounts.locks`, for players whom the caller has locked."""
    if not connection.features.has_select_for_update:
        return
    entered = Entrant.objects.filter(player__in=player_ids)
    # With their other rounds, into which points are carried.
    contests = Contest.objects.filter(series__in=entered.values("contest__series"))
    joined = Membership.objects.filter(player__in=player_ids).order_by().values("club")
    lock_rows(Club.objects.filter(pk__in=joined.union(contests.values("club"))))
    # A rematch that was made during the wait has brought them into one more contest.
    locked: list[int] = []
    while more := lock_rows(contests.exclude(pk__in=locked)):
        locked += more
