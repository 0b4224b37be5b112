"""What a profile shows, and who may see it."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from core.refusals import Forbidden, NotFound
from ratings.table import points_of
from solves.statistics import Activity, LevelFigures, activity_of, figures_by_level
from solves.streaks import OpenDaily, Streak, streak_record


class UnknownPlayer(NotFound):
    code = "unknown_player"
    detail = _("There is no player with this name.")


class PrivateProfile(Forbidden):
    code = "private_profile"
    detail = _("This player keeps their profile private.")


@dataclass(frozen=True)
class Progress:
    player: Player
    levels: list[LevelFigures]
    rating: int | None
    streak: Streak
    activity: Activity
    open_daily: OpenDaily | None = None

    @property
    def solves(self) -> int:
        return sum(figures.solves for figures in self.levels)


def find_profile(username: str, viewer: Player | None) -> Player:
    user = User.objects.named(username).filter(is_active=True).select_related("player").first()
    if user is None or not user.player.is_shown:
        raise UnknownPlayer
    # The profile's address is the very name that others are not to see.
    if user.player.must_rename and user.player != viewer:
        raise UnknownPlayer
    if user.player.private and user.player != viewer:
        raise PrivateProfile
    return user.player


def progress_of(player: Player) -> Progress:
    record = streak_record(player)
    return Progress(
        player=player,
        levels=list(figures_by_level(player).values()),
        rating=points_of(player),
        streak=record.streak,
        activity=activity_of(player, timezone.localdate()),
        open_daily=record.open_daily,
    )
