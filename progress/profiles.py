"""What a profile shows, and who may see it."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from core.refusals import Forbidden, NotAuthenticated, NotFound
from leaderboards.record import relist_player
from ratings.table import points_of
from solves.dailies import OpenDaily, Streak, streak_record
from solves.statistics import Activity, LevelFigures, activity_of, figures_of
from solves.visibility import appearance_of, may_see_names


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
    open_daily: OpenDaily | None

    @property
    def solves(self) -> int:
        return sum(figures.solves for figures in self.levels)


def find_profile(username: str, viewer: Player | None) -> Player:
    # Before the search, whose answer would tell which names exist.
    if not may_see_names(viewer):
        raise NotAuthenticated(_("Log in to see players’ profiles."))
    user = User.objects.named(username).filter(is_active=True).select_related("player").first()
    if user is None or not user.player.is_shown:
        raise UnknownPlayer
    if user.player != viewer:
        who = appearance_of(user.player, viewer)
        # The profile's address is the very name that others are not to see.
        if not who.is_named:
            raise UnknownPlayer
        if not who.has_profile:
            raise PrivateProfile
    return user.player


@transaction.atomic
def set_privacy(
    player: Player, *, private: bool | None = None, left_leaderboards: bool | None = None
) -> None:
    """Changes only the choices that are given. The lock waits for a finish in flight."""
    player.lock()
    if private is not None:
        player.private = private
    if left_leaderboards is not None:
        player.left_leaderboards = left_leaderboards
    player.save(update_fields=["private", "left_leaderboards"])
    relist_player(player)


def progress_of(player: Player, variant: str, viewer: Player | None) -> Progress:
    """`variant` may be `ALL`. The rating and the streak are classic’s, whatever it is."""
    record = streak_record(player)
    return Progress(
        player=player,
        levels=figures_of(player, variant, viewer),
        rating=points_of(player),
        streak=record.streak,
        activity=activity_of(player, timezone.localdate(), variant, viewer),
        open_daily=record.open_daily,
    )
