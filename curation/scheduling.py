"""Reserves an unseen game as a future daily, and releases it again."""

from datetime import date, timedelta

from django.contrib.admin.models import ADDITION, DELETION
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from accounts.models import Player, User
from core.refusals import Refusal
from curation.changes import record
from games.models import Daily, Game
from solves.models import Seen


class CannotSchedule(Refusal):
    status = 409
    code = "cannot_schedule"


def next_free_day(level: str) -> date:
    day = timezone.localdate() + timedelta(days=1)
    taken = set(Daily.objects.filter(level=level, date__gte=day).values_list("date", flat=True))
    while day in taken:
        day += timedelta(days=1)
    return day


def schedule(user: User, game_id: int, day: date) -> Daily:
    try:
        with transaction.atomic():
            _wait_for_deals()
            game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
            if reason := _fault_of_game(game, user) or _fault_of_day(day, game.level_id):
                raise CannotSchedule(reason)
            # Curated, so that no change of the rules takes it from its daily's level.
            game.status, game.level_curated = Game.Status.RESERVED, True
            game.save(update_fields=["status", "level_curated"])
            daily = Daily.objects.create(date=day, level_id=game.level_id, game=game)
            record(user, [game], f"Scheduled as the {daily}.")
            record(user, [daily], f"Scheduled game {game}.", ADDITION)
    except OperationalError as error:
        raise CannotSchedule("The site is busy, and nothing was scheduled. Try again.") from error
    return daily


@transaction.atomic
def unschedule(user: User, daily: Daily) -> bool:
    """Publishes the daily's game. False if its day has come, or it is gone already."""
    game = Game.objects.select_for_update(no_key=True).get(pk=daily.game_id)
    if not Daily.objects.filter(pk=daily.pk, date__gt=timezone.localdate()).delete()[0]:
        return False
    game.status = Game.Status.PUBLISHED
    game.save(update_fields=["status"])
    record(user, [game], f"No longer the {daily}. Published.")
    record(user, [daily], f"Unscheduled game {game}.", DELETION)
    return True


def _wait_for_deals() -> None:
    """A deal locks its player before it picks a game, so none runs beside this transaction.

    SQLite has one writer anyway. The timeout keeps players from queueing behind a long wait.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '800ms'")
            cursor.execute(f"LOCK TABLE {Player._meta.db_table} IN EXCLUSIVE MODE")


def _fault_of_game(game: Game, user: User) -> str | None:
    if daily := Daily.objects.filter(game=game).first():
        return f"Game {game} is already the {daily}."
    if game.hardest == "trial":
        return f"Game {game} needs guessing, so it cannot be a daily."
    if game.status == Game.Status.RETIRED:
        return f"Game {game} is retired. Restore it first."
    if game.played or Seen.objects.filter(game=game).exclude(player__user=user).exists():
        return f"A player has seen game {game}, so it cannot be a daily."
    return None


def _fault_of_day(day: date, level: str) -> str | None:
    today = timezone.localdate()
    if day <= today:
        return f"Choose a date after today, {today}."
    if Daily.objects.filter(date=day, level=level).exists():
        return f"{day} already has its {level} daily. The next free day is {next_free_day(level)}."
    return None
