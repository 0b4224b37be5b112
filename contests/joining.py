"""Coming into a contest under a name, opening its game, and going out of it."""

import json
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.confusables import skeletons_of
from accounts.models import Player
from contests.access import find_contest, host_of, lock, record_change, require_member
from contests.ending import GRACE, settle
from contests.hosting import take_charge
from contests.models import MAX_PLAYERS, Contest, Entrant, State
from contests.refusals import (
    AlreadyPlaying,
    ContestFull,
    ContestOver,
    NotHost,
    NotJoined,
    NotStarted,
    Removed,
    UnknownEntrant,
)
from contests.standings import Standing
from core.limits import Limit
from core.refusals import Invalid
from games.models import Game
from solves.models import Attempt
from solves.play.access import own_attempt
from solves.play.finish import give_up
from solves.play.start import start_in_contest
from solves.refusals import AttemptOver

NEEDED = _("Choose a nickname, so that the others know who you are.")
TAKEN = _("Someone in this contest has that name, or one that looks like it. Try another.")

# Each newcomer is compared with everyone who came before.
_skeletons_of = lru_cache(maxsize=2000)(skeletons_of)

# For each player, so that a room behind one address does not share it.
JOINS = Limit("contest_join", 100)
_JOINING = ["player", "nickname", "key", "left", "watching", "joined_at"]


def clean_nickname(nickname: str) -> str:
    """By the rules for usernames, so a guest cannot pass for the owner of an account either."""
    if not nickname.strip():
        raise Invalid("nickname", NEEDED)
    try:
        return " ".join(get_adapter().clean_username(nickname.strip()).split())
    except ValidationError as error:
        raise Invalid("nickname", error.messages[0]) from None


def require_unused(nickname: str, others: QuerySet[Entrant]) -> None:
    wanted = _skeletons_of(nickname)
    guests = others.exclude(nickname="")
    if any(wanted & _skeletons_of(name) for name in guests.values_list("nickname", flat=True)):
        raise Invalid("nickname", TAKEN)


def distinct_names(rows: list[Standing]) -> dict[int, str]:
    """By row. An account may take a guest's nickname after the guest has, and then keeps it."""
    names = {row.id: row.name for row in rows}
    guests = [row for row in rows if row.nickname and not row.username]
    if not guests:
        return names
    taken = {one for row in rows if row.username for one in _skeletons_of(names[row.id])}
    for row in sorted(guests, key=lambda row: row.id):
        while taken & _skeletons_of(names[row.id]):
            names[row.id] = _("%(name)s (guest)") % {"name": names[row.id]}
        taken |= _skeletons_of(names[row.id])
    return names


def join_key(request: HttpRequest, *parts: str) -> str:
    """Tells a browser that has no session yet, since its CSRF cookie came before its Join."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return sha256(json.dumps([secret, *parts]).encode()).hexdigest() if secret else ""


def unclaimed(contest: Contest, key: str) -> Entrant | None:
    """The row of a Join whose reply, with its guest's session, never reached this browser."""
    guests = contest.entrants.active().filter(player__user=None, attempt=None)
    return guests.filter(key=key).first() if key else None


def join(player: Player, contest: Contest, nickname: str = "", key: str = "") -> Entrant:
    """Joining twice changes nothing. Only a guest's nickname and `join_key` are used."""
    key = key if player.is_guest else ""
    if entrant := contest.entrants.active().filter(player=player, watching=False).first():
        return entrant
    JOINS.count(player.pk)
    settle(contest)
    with transaction.atomic():
        player.lock()
        lock(contest)
        entrant = contest.entrants.filter(player=player).first()
        if entrant and _is_playing(entrant):
            return entrant
        entrant = entrant or unclaimed(contest, key)
        nickname = _admit(player, contest, entrant, nickname)
        if entrant is None:
            earlier = _last_round(player, contest)
            points = earlier.points_before + earlier.points if earlier else 0
            entrant = Entrant(contest=contest, points_before=points)
        entrant.player, entrant.nickname, entrant.key = player, nickname, key
        entrant.left, entrant.watching, entrant.joined_at = False, False, timezone.now()
        entrant.save(update_fields=_JOINING if entrant.pk else None)
        _keep_a_host(contest)
    return entrant


def check_door(player: Player | None, contest: Contest, nickname: str = "", key: str = "") -> None:
    """Refuses what `join` would, so that no guest is made for a visitor who cannot come in."""
    entrant = contest.entrants.filter(player=player).first() if player else None
    if entrant is None or not _is_playing(entrant):
        settle(contest)
        _admit(player, contest, entrant or unclaimed(contest, key), nickname)


def watch(host: Player, contest: Contest) -> None:
    """The host stops being a player, and runs the contest all the same. Joining undoes it."""
    with transaction.atomic():
        if host_of(lock(contest)) != host.pk:
            raise NotHost
        if contest.state(timezone.now()) == State.OVER:
            raise ContestOver
        if not contest.entrants.filter(player=host, attempt=None).update(watching=True):
            raise AlreadyPlaying
        record_change(contest)
    settle(contest)


def leave(player: Player, contest: Contest) -> None:
    """It gives up a game in progress. Leaving twice changes nothing."""
    entrant = contest.entrants.filter(player=player, left=False, removed=False).first()
    if entrant is None:
        return
    _give_up(entrant)
    entrant.contest = contest
    depart(entrant)
    settle(contest)


@transaction.atomic
def depart(entrant: Entrant) -> None:
    contest = lock(entrant.contest)
    Entrant.objects.filter(pk=entrant.pk).update(left=True, stands_in=False)
    entrant.left = True
    _keep_a_host(contest)


def remove(host: Player, contest: Contest, entrant_id: int) -> None:
    """The player stays out of this contest and its rematches."""
    settle(contest)
    with transaction.atomic():
        if not take_charge(host, contest) or host_of(contest) != host.pk:
            raise NotHost
        entrant = contest.entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise UnknownEntrant
        if entrant.removed:
            return
        if entrant.player_id == host.pk:
            raise Invalid("id", _("You cannot remove yourself. Leave the contest instead."))
        if contest.state(timezone.now()) == State.OVER:
            raise ContestOver
        contest.entrants.filter(pk=entrant.pk).update(removed=True)
        record_change(contest)
    entrant.refresh_from_db()
    _give_up(entrant)
    settle(contest)


def expel(entrant: Entrant) -> None:
    """For someone who is no longer in the contest's club. The caller has locked the club.

    If they have not played, they can come back with the club's invitation.
    """
    contest = lock(entrant.contest)
    if contest.state(timezone.now()) == State.OVER:
        return
    depart(entrant)
    entrant.refresh_from_db(fields=["attempt"])
    if entrant.attempt_id:
        contest.entrants.filter(pk=entrant.pk).update(removed=True)
        transaction.on_commit(lambda: _give_up(entrant), robust=True)


def _is_playing(entrant: Entrant) -> bool:
    return not (entrant.left or entrant.removed or entrant.watching)


def _give_up(entrant: Entrant) -> None:
    if entrant.player and entrant.attempt_id:
        with suppress(AttemptOver):
            give_up(entrant.player, entrant.attempt_id)


def _admit(player: Player | None, contest: Contest, entrant: Entrant | None, nickname: str) -> str:
    """Refuses whoever may not come in. Returns the nickname to store."""
    if entrant and entrant.removed:
        raise Removed
    require_member(player, contest)
    if contest.state(timezone.now()) == State.OVER:
        raise ContestOver
    if entrant and entrant.attempt_id:
        # They played before they left, so their place and their name were kept.
        return entrant.nickname
    others = contest.entrants.present().exclude(pk=entrant.pk if entrant else 0)
    if others.count() >= MAX_PLAYERS:
        raise ContestFull(limit=MAX_PLAYERS)
    if player and not player.is_guest:
        return ""
    nickname = clean_nickname(nickname)
    require_unused(nickname, others)
    return nickname


def _last_round(player: Player, contest: Contest) -> Entrant | None:
    """Someone who sat out a round comes back with the points that they had."""
    if contest.round == 1:
        return None
    earlier = Entrant.objects.filter(player=player, contest__series=contest.series)
    return earlier.order_by("-contest__round").first()


def _keep_a_host(contest: Contest) -> None:
    host_id = host_of(contest)
    if host_id == contest.host_id:
        record_change(contest)
    else:
        record_change(contest, host_id=host_id, host_seen_at=timezone.now())


def enter(player: Player | None, code: str) -> tuple[Attempt, bool]:
    """The player's attempt, however often they ask, also once it is over. True if it is new."""
    contest = find_contest(code, player)
    if player is None:
        raise NotJoined
    # Until then the others wait for this player, so their rows cannot end it, and are not read.
    if contest.starts_at and timezone.now() >= contest.starts_at + GRACE:
        settle(contest)
    return _begin(player, contest)


@transaction.atomic
def _begin(player: Player, contest: Contest) -> tuple[Attempt, bool]:
    """It locks the entrant and not the contest, so that 200 players do not queue for one row.

    Whatever ends the contest locks every entrant first, and so sees this attempt or is seen here.
    """
    player.lock()
    entrant = contest.entrants.select_for_update(no_key=True).filter(player=player).first()
    if entrant and entrant.removed:
        raise Removed
    if entrant is None or entrant.watching or (entrant.left and entrant.attempt_id is None):
        raise NotJoined
    if entrant.attempt_id:
        return own_attempt(player, entrant.attempt_id), False
    state = contest.state(timezone.now())
    if state == State.OVER:
        raise ContestOver
    if state != State.PLAYING or contest.starts_at is None:
        raise NotStarted
    game = Game.objects.get(pk=contest.game_id)
    # The outcome tells of an end that only another server's clock has reached.
    if entrant.outcome or not game.in_contest:
        raise ContestOver
    entrant.attempt = start_in_contest(player, game, contest.starts_at)
    entrant.save(update_fields=["attempt"])
    return entrant.attempt, True
