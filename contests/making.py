"""Making a contest or its rematch, and clearing away those that nobody played.

Make one outside any transaction, since that searches for a game.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.locks import lock_rows
from accounts.models import Player
from clubs.models import Assignment, Club, Membership, Post
from clubs.refusals import NotOwner
from contests import polling
from contests.access import lock, record_change, require_member
from contests.ending import settle
from contests.hosting import host_is_away
from contests.joining import clean_nickname
from contests.models import DEFAULT_MINUTES, Contest, Entrant, State
from contests.refusals import NotHost, NotJoined, NotOver, Removed, TooManyContests
from contests.secrecy import follow, new_game
from core.gate import take_turn
from core.jobs import short_write
from core.refusals import Invalid
from game_collections.models import Item
from games.models import Game, Variant
from games.variants import require_level_of
from solves.models import Seen

MAX_MINUTES = 180
MAX_DAYS_AHEAD = 60
MAX_WAITING = 50  # contests of one host that have yet to start
SHORTEST_COUNTDOWN = timedelta(seconds=3)

UNPLAYED_LIFE = timedelta(days=7)
CLEARED_AT_A_TIME = 10


def check_plan(level: str, variant: str, minutes: int, starts_at: datetime | None) -> None:
    if variant not in Variant.values:
        raise Invalid("variant", _("Must be one of: %(names)s."), names=", ".join(Variant.values))
    require_level_of(variant, level)
    if not 1 <= minutes <= MAX_MINUTES:
        reason = _("Must be a whole number from %(low)d to %(high)d.")
        raise Invalid("minutes", reason, low=1, high=MAX_MINUTES)
    now = timezone.now()
    if starts_at and starts_at <= now:
        raise Invalid("starts_at", _("That time has passed. Choose one in the future."))
    if starts_at and starts_at > now + timedelta(days=MAX_DAYS_AHEAD):
        reason = _("A contest can be planned at most %(limit)d days ahead.")
        raise Invalid("starts_at", reason, limit=MAX_DAYS_AHEAD)


def make(
    host: Player,
    level: str,
    variant: str,
    minutes: int = DEFAULT_MINUTES,
    starts_at: datetime | None = None,
    nickname: str = "",
    club: Club | None = None,
    key: str = "",
    watch: bool = False,
) -> Contest:
    """The host plays unless they `watch`. A second call with its `key` gives the same contest."""
    if made := made_with(host, key):
        return made
    check_plan(level, variant, minutes, starts_at)
    nickname = clean_nickname(nickname) if host.is_guest and not watch else ""
    _require_right(host, club)
    game = new_game(level, variant)
    try:
        with transaction.atomic():
            host.lock()
            if club:
                lock_rows(Club.objects.filter(pk=club.pk))
            if made := made_with(host, key):
                return made
            _require_right(host, club)
            contest = Contest.objects.create(
                host=host,
                club=club,
                members_only=club is not None,
                variant=variant,
                level_id=level,
                minutes=minutes,
                game=game,
                key=key,
                starts_at=starts_at and max(starts_at, timezone.now() + SHORTEST_COUNTDOWN),
            )
            follow(contest)
            contest.entrants.create(player=host, nickname=nickname, watching=watch)
            return contest
    finally:
        _drop_if_unused(game)


def made_with(host: Player | None, key: str) -> Contest | None:
    return Contest.objects.filter(host=host, key=key).first() if host and key else None


def rematch(player: Player, contest: Contest) -> Contest:
    """The one rematch, whoever asks and however often. Everyone who stayed is in its lobby."""
    if player.is_pupil:
        raise NotHost
    state = settle(contest)
    entrant = contest.entrants.filter(player=player).first()
    if entrant and entrant.removed:
        raise Removed
    if entrant is None or (entrant.left and not entrant.outcome):
        raise NotJoined
    if state != State.OVER:
        raise NotOver
    require_member(player, contest)
    following = Contest.objects.filter(previous=contest)
    # A whole room may ask at once, and whoever went first has then made it.
    if made := following.first() or (take_turn() and following.first()):
        return made
    game = new_game(contest.level_id, contest.variant)
    try:
        with transaction.atomic():
            player.lock()
            lock(contest)
            return following.first() or _next_round(contest, player, game)
    finally:
        _drop_if_unused(game)


def _next_round(contest: Contest, asker: Player, game: Game) -> Contest:
    contest.entrants.filter(player=asker).update(left=False)
    coming = contest.entrants.active()
    if contest.members_only:
        coming = coming.filter(
            player__in=Membership.objects.filter(club=contest.club_id).values("player")
        )
    staying = list(coming)
    keeps_host = any(one.player_id == contest.host_id for one in staying)
    is_away = host_is_away(contest, timezone.now()) or any(one.stands_in for one in staying)
    needs_stand_in = keeps_host and is_away and asker.pk != contest.host_id
    following = Contest.objects.create(
        host_id=contest.host_id if keeps_host else asker.pk,
        club_id=contest.club_id,
        members_only=contest.members_only,
        variant=contest.variant,
        level_id=contest.level_id,
        minutes=contest.minutes,
        game=game,
        previous=contest,
        series=contest.series,
        round=contest.round + 1,
    )
    follow(following)
    kept_out = contest.entrants.filter(removed=True, player__isnull=False)
    Entrant.objects.bulk_create(
        Entrant(
            contest=following,
            player_id=one.player_id,
            nickname=one.nickname,
            removed=one.removed,
            watching=one.watching,
            stands_in=needs_stand_in and one.player_id == asker.pk,
            points_before=one.points_before + one.points,
        )
        for one in [*staying, *kept_out]
    )
    record_change(contest)
    return following


def _require_right(host: Player, club: Club | None) -> None:
    if club:
        membership = club.memberships.filter(player=host).select_related("player").first()
        if membership is None or not membership.is_leader:
            raise NotOwner
    to_come = Q(starts_at=None) | Q(starts_at__gt=timezone.now())
    if Contest.objects.filter(to_come, host=host, ended_at=None).count() >= MAX_WAITING:
        raise TooManyContests(limit=MAX_WAITING)


def _drop_if_unused(game: Game) -> None:
    """A parallel request may have made the contest first."""
    if not Contest.objects.filter(game=game).exists():
        game.delete()


def clear_unplayed() -> int:
    """Returns how many it found. Each goes in a short write of its own."""
    found = list(_unplayed().values_list("pk", flat=True)[:CLEARED_AT_A_TIME])
    for pk in found:
        with short_write():
            # Checked again under the lock, since its host may have started it meanwhile.
            contest = Contest.objects.select_for_update().filter(pk=pk).first()
            if contest and _unplayed().filter(pk=pk).exists():
                _clear(contest)
    return len(found)


def _unplayed() -> QuerySet[Contest]:
    """A week after it was called off or was due to start, or else after the last arrival."""
    long_ago = timezone.now() - UNPLAYED_LIFE
    entrants = Entrant.objects.filter(contest=OuterRef("pk"))
    return (
        Contest.objects.alias(due=Coalesce("ended_at", "starts_at", "created_at"))
        .filter(due__lt=long_ago, game__played=False, rematch=None)
        .exclude(Exists(entrants.filter(joined_at__gte=long_ago)))
        .exclude(Exists(entrants.filter(attempt__isnull=False)))
    )


def _clear(contest: Contest) -> None:
    contest.delete()
    polling.forget(contest.code)
    # The game's link opens when a contest ends, so someone may have printed or shared it since.
    game = Game.objects.filter(pk=contest.game_id)
    holders = (Seen, Item, Post, Assignment)
    if any(rows.objects.filter(game=contest.game_id).exists() for rows in holders):
        game.update(contest_code="")
    else:
        game.delete()
