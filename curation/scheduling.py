"""Reserves an unseen game as a future daily, and releases it again."""

from datetime import date, timedelta

from django.contrib.admin.models import ADDITION, DELETION
from django.db import OperationalError, connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player, User
from clubs.models import Assignment, Post
from core.refusals import Refusal
from core.stale_forms import Snapshot, what_happened
from curation.history import entries_about, record
from game_collections.models import Item
from games.models import Daily, Game, Variant
from games.words import level_word, status_word
from solves.models import Seen

# Curators see games in the course of their work, which only unranks their own solves.
BY_PLAYER = Q(player__user=None) | Q(player__user__is_staff=False)


class CannotSchedule(Refusal):
    status = 409
    code = "cannot_schedule"


def next_free_day(level: str) -> date:
    day = timezone.localdate() + timedelta(days=1)
    taken = set(Daily.objects.filter(level=level, date__gte=day).values_list("date", flat=True))
    while day in taken:
        day += timedelta(days=1)
    return day


def schedule(user: User, game_id: int, day: date, shown: Snapshot | None = None) -> Daily:
    try:
        with transaction.atomic():
            _wait_for_deals()
            game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
            if shown and shown.changed_fields(game):
                name = gettext("Game %(game)s") % {"game": game}
                now = gettext("%(status)s at %(level)s") % {
                    "status": status_word(game.status),
                    "level": level_word(game.level_id),
                }
                raise CannotSchedule(what_happened(game, name, now))
            if reason := _fault_of_game(game, user) or _fault_of_day(day, game.level_id):
                raise CannotSchedule(reason)
            daily = Daily.objects.create(
                date=day, level_id=game.level_id, game=game, status_before=game.status
            )
            game.status = Game.Status.RESERVED
            game.save(update_fields=["status"])
            record(user, [game], "became_daily", level=daily.level_id, date=day)
            record(user, [daily], "scheduled", ADDITION, game=game.code)
    except OperationalError as error:
        raise CannotSchedule(
            gettext("The site is busy, and nothing was scheduled. Try again.")
        ) from error
    return daily


@transaction.atomic
def unschedule(user: User, daily: Daily) -> bool:
    """Leaves the game as it was before. False if its day has come, or it is gone already."""
    game = Game.objects.select_for_update(no_key=True).get(pk=daily.game_id)
    if not Daily.objects.filter(pk=daily.pk, date__gt=timezone.localdate()).delete()[0]:
        return False
    game.status = daily.status_before or Game.Status.PUBLISHED
    if not daily.status_before:
        # Release 1.0.0 locked the level of each game that it scheduled.
        game.level_curated = _level_was_set_by_curator(game)
    game.save(update_fields=["status", "level_curated"])
    level, day = daily.level_id, daily.date
    record(user, [game], "no_longer_daily", level=level, date=day, old_status=game.status)
    record(user, [daily], "unscheduled", DELETION, game=game.code)
    return True


def _level_was_set_by_curator(game: Game) -> bool:
    history = entries_about(Game).filter(object_id=str(game.pk))
    # The codes of the entries about its level end in who set it.
    last = history.filter(change_message__contains="_by_").order_by("pk").last()
    return last is not None and "_by_curator" in last.change_message


def _wait_for_deals() -> None:
    """A deal locks its player before it picks a game, so none runs beside this transaction.

    SQLite has one writer anyway. The timeout keeps players from queueing behind a long wait.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '800ms'")
            cursor.execute(f"LOCK TABLE {Player._meta.db_table} IN EXCLUSIVE MODE")


def _fault_of_game(game: Game, user: User) -> str | None:
    named = {"game": game}
    if daily := Daily.objects.filter(game=game).first():
        return gettext("Game %(game)s is already the %(daily)s.") % {**named, "daily": daily}
    if game.closed_until:
        return gettext("Game %(game)s was made for a contest, so it cannot be a daily.") % named
    if game.variant != Variant.CLASSIC:
        return gettext("Game %(game)s is not classic, so it cannot be a daily.") % named
    if game.hardest == "trial":
        return gettext("Game %(game)s needs guessing, so it cannot be a daily.") % named
    if game.is_for_offline:
        return gettext("Game %(game)s is kept for offline play, so it cannot be a daily.") % named
    if game.status == Game.Status.RETIRED:
        return gettext("Game %(game)s is retired. Restore it first.") % named
    if game.played or Seen.objects.filter(BY_PLAYER, game=game).exclude(player__user=user).exists():
        return gettext("A player has seen game %(game)s, so it cannot be a daily.") % named
    if Item.objects.filter(game=game).exists():
        return gettext("Game %(game)s is in a collection, so it cannot be a daily.") % named
    if any(rows.objects.filter(game=game).exists() for rows in (Assignment, Post)):
        return (
            gettext("A club has pinned game %(game)s, and would lose it, so it cannot be a daily.")
            % named
        )
    return None


def _fault_of_day(day: date, level: str) -> str | None:
    today = timezone.localdate()
    if day <= today:
        return gettext("Choose a date after today, %(today)s.") % {"today": today}
    if Daily.objects.filter(date=day, level=level).exists():
        taken = gettext("%(day)s already has its %(level)s daily. The next free day is %(free)s.")
        return taken % {"day": day, "level": level_word(level), "free": next_free_day(level)}
    return None
