"""Moves a guest's games to an account, and deletes those of a player who is leaving.

Where guest and account have both seen a game, they are taken to have been one person all along,
with one exception: a solve that the account had finished stays exactly as it was.
"""

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from accounts.models import Player
from core.jobs import delete_some
from solves.models import (
    Attempt,
    Batch,
    Challenge,
    HistoryPage,
    Race,
    Seen,
    Status,
    Ticket,
    Unranked,
)
from solves.signals import solves_changed

IDS_A_STATEMENT = 500

ATTEMPTS_A_STEP = 100
ROWS_A_STEP = 2000


def adopt_attempts(guest: Player, player: Player) -> None:
    """It works on sets of rows, so that thousands of games move in one short transaction."""
    guests = _at_games_seen_by(player, Attempt.objects.filter(player=guest))
    own = _at_games_seen_by(guest, Attempt.objects.filter(player=player))
    changeable = own.exclude(status=Status.SOLVED)
    _mark_second_goes(guests, shown_to=player)
    _mark_second_goes(changeable, shown_to=guest)
    _unrank(changeable.filter(_saw_first(guest, before=player)))
    _unrank(changeable.filter(_answer_was_held(guest)))
    _unrank(guests.filter(_answer_was_held(player)))
    # Any rank that the account still has now stands, and a game allows only one.
    still_ranked = own.filter(unranked_reason="").values("game")
    _unrank(guests.filter(_saw_first(player, before=guest) | Q(game__in=still_ranked)))
    _merge_seen(guest, player)
    solve_ids = list(Attempt.objects.solved().filter(player=guest).values_list("pk", flat=True))
    Attempt.objects.filter(player=guest).update(player=player)
    Ticket.objects.filter(player=guest).update(player=player)
    solves_changed.send(Player, player=player, solve_ids=solve_ids)


def spoil_open_attempts(ended: Attempt) -> None:
    """A merge can leave two attempts open at one game. The first to end answers the other."""
    twins = Attempt.objects.open().filter(player=ended.player_id, game=ended.game_id)
    _make_second_goes(twins.exclude(pk=ended.pk))


def _at_games_seen_by(other: Player, attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    return attempts.filter(Exists(_sight(other)))


def _sight(player: Player) -> QuerySet[Seen]:
    return Seen.objects.filter(player=player, game=OuterRef("game"))


def _saw_first(player: Player, *, before: Player) -> Q:
    later = _sight(before).filter(at__gt=OuterRef("at"))
    return Q(Exists(_sight(player).filter(Exists(later))))


def _answer_was_held(by: Player) -> Q:
    """Attempts that had not ended when a relaxed one gave this player their game's answer."""
    relaxed = Attempt.objects.filter(player=by, relaxed=True)
    earlier = relaxed.filter(game=OuterRef("game"), started_at__lte=OuterRef("finished_at"))
    return Q(game__in=relaxed.values("game")) & (Q(finished_at=None) | Q(Exists(earlier)))


def _mark_second_goes(attempts: QuerySet[Attempt], *, shown_to: Player) -> None:
    """Those that began after the other had the answer, or could now be finished with it."""
    ended = Attempt.objects.filter(player=shown_to, finished_at__isnull=False)
    shown = _sight(shown_to).filter(with_answer=True)
    answered = Q(game__in=ended.values("game")) | Exists(shown)
    _make_second_goes(attempts.filter(answered, finished_at=None))
    # Compared here, since no index finds one player's attempts at one game.
    answered_at = dict(ended.order_by("-finished_at").values_list("game", "finished_at"))
    late = [
        pk
        for pk, game_id, started_at in attempts.values_list("pk", "game", "started_at")
        if (moment := answered_at.get(game_id)) and moment <= started_at
    ]
    shown_before = Exists(shown.filter(at__lte=OuterRef("started_at")))
    _make_second_goes(attempts.filter(shown_before))
    for start in range(0, len(late), IDS_A_STATEMENT):
        _make_second_goes(Attempt.objects.filter(pk__in=late[start : start + IDS_A_STATEMENT]))


def _make_second_goes(attempts: QuerySet[Attempt]) -> None:
    reason = Case(When(unranked_reason="", then=Value(Unranked.SEEN)), default=F("unranked_reason"))
    attempts.update(second_go=True, unranked_reason=reason)


def _unrank(attempts: QuerySet[Attempt]) -> None:
    attempts.filter(unranked_reason="").update(unranked_reason=Unranked.SEEN)


def _merge_seen(guest: Player, player: Player) -> None:
    own, guests = Seen.objects.filter(player=player), _sight(guest)
    own.filter(Exists(guests.filter(with_answer=True))).update(with_answer=True)
    own.filter(Exists(guests.filter(brought=True))).update(brought=True)
    earlier = guests.filter(at__lt=OuterRef("at"))
    own.filter(Exists(earlier)).update(at=earlier.values("at"))
    # The guest's rows for the games that both have seen go with the guest.
    Seen.objects.filter(player=guest).exclude(game__in=own.values("game")).update(player=player)


def withdraw_from_challenges(player: Player) -> None:
    challenges = Challenge.objects.filter(attempt__player=player)
    # The lock waits for anyone who is taking one up.
    list(challenges.select_for_update(of=("self",)).order_by("pk").values_list("pk"))
    challenges.delete()
    Race.objects.filter(attempt__player=player).delete()


def delete_some_attempts(player: Player) -> tuple[bool, list[int]]:
    """Whether there may be more, and the games that have lost a counted solve."""
    # The lock waits for a save in flight. One that comes later finds no attempt, and is refused.
    attempts = Attempt.objects.filter(player=player).select_for_update().order_by("pk")
    ids = list(attempts.values_list("pk", flat=True)[:ATTEMPTS_A_STEP])
    # One log can be thousands of rows, so the logs go first, under a bound of their own.
    if delete_some(Batch.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True, []
    if delete_some(HistoryPage.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True, []
    going = Attempt.objects.filter(pk__in=ids)
    game_ids = list(going.counted().values_list("game", flat=True))
    going.delete()
    more_seen = delete_some(Seen.objects.filter(player=player), ATTEMPTS_A_STEP)
    more_tickets = delete_some(Ticket.objects.filter(player=player), ROWS_A_STEP)
    return more_seen or more_tickets or len(ids) == ATTEMPTS_A_STEP, game_ids
