"""Coming into a contest, and going out of it."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from contests.access import host_of, lock, record_change, require_host, require_member
from contests.ending import settle
from contests.models import MAX_PLAYERS, Contest, Entrant, State
from contests.nicknames import clean_nickname, require_unused
from contests.refusals import ContestFull, ContestOver, Removed, UnknownEntrant
from core.limits import Limit
from core.refusals import Invalid
from solves.play.finish import give_up
from solves.refusals import AttemptOver

# For each player, so that a room behind one address does not share it.
JOINS = Limit("contest_join", 100)


def join(player: Player, contest: Contest, nickname: str = "") -> Entrant:
    """Joining twice changes nothing. Only a guest's nickname is used."""
    if entrant := contest.entrants.active().filter(player=player).first():
        return entrant
    JOINS.count(player.pk)
    settle(contest)
    with transaction.atomic():
        player.lock()
        lock(contest)
        entrant = contest.entrants.filter(player=player).first()
        if entrant and not (entrant.left or entrant.removed):
            return entrant
        nickname = _admit(player, contest, entrant, nickname)
        if entrant is None:
            earlier = _last_round(player, contest)
            points = earlier.points_before + earlier.points if earlier else 0
            entrant = Entrant(contest=contest, player=player, points_before=points)
        entrant.nickname, entrant.left, entrant.joined_at = nickname, False, timezone.now()
        entrant.save()
        _keep_a_host(contest)
    return entrant


def check_door(player: Player | None, contest: Contest, nickname: str = "") -> None:
    """Refuses what `join` would, so that no guest is made for a visitor who cannot come in."""
    entrant = contest.entrants.filter(player=player).first() if player else None
    if entrant is None or entrant.left or entrant.removed:
        settle(contest)
        _admit(player, contest, entrant, nickname)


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
    Entrant.objects.filter(pk=entrant.pk).update(left=True)
    entrant.left = True
    _keep_a_host(contest)


def remove(host: Player, contest: Contest, entrant_id: int) -> None:
    """The player stays out of this contest and its rematches."""
    settle(contest)
    with transaction.atomic():
        require_host(host, lock(contest))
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
    if contest.entrants.present().count() >= MAX_PLAYERS:
        raise ContestFull(limit=MAX_PLAYERS)
    if player and not player.is_guest:
        return ""
    nickname = clean_nickname(nickname)
    require_unused(nickname, contest)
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
