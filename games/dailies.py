"""One game per level per day, made when it is first asked for."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.gate import take_turn
from core.refusals import NotFound
from games.models import Daily, Game, Variant
from games.stock import generate_game, store


class NoSuchDay(NotFound):
    code = "no_such_day"
    detail = _("That date has no daily puzzle. They run from %(first)s to today, %(today)s.")


def first_day() -> date:
    """The day of the site's first game or daily."""
    made = Game.objects.order_by("pk").values_list("created_at", flat=True).first()
    daily = Daily.objects.order_by("date").values_list("date", flat=True).first()
    today = timezone.localdate()
    return min(today, daily or today, timezone.localdate(made) if made else today)


def require_playable(day: date) -> None:
    today = timezone.localdate()
    if day != today and not first_day() <= day < today:
        raise NoSuchDay(first=first_day(), today=today)


def daily_game(level: str, day: date) -> Game:
    """Call this outside any transaction, since it may generate."""
    require_playable(day)
    dailies = Daily.objects.filter(date=day, level=level).select_related("game")
    while (daily := dailies.first()) is None:
        # Whoever went first may have made it.
        if not take_turn():
            _make_daily(level, day)
    daily.game.end_reservation()
    return daily.game


def start_of(day: date) -> datetime:
    """In UTC, because subtracting within one zone ignores a change of daylight saving time."""
    return datetime.combine(day, time(), timezone.get_current_timezone()).astimezone(UTC)


def time_to_next(now: datetime) -> timedelta:
    return start_of(timezone.localdate(now) + timedelta(days=1)) - now


def _make_daily(level: str, day: date) -> None:
    generated = generate_game(level, Variant.CLASSIC)
    try:
        with transaction.atomic():
            game, new = store(generated, Game.Status.UNLISTED)
            if new:
                Daily.objects.create(date=day, level_id=level, game=game)
    except IntegrityError:
        # Another request made this daily first. Ours is rolled back with its game.
        if not Daily.objects.filter(date=day, level=level).exists():
            raise
