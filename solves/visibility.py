"""What a viewer sees of a player and of an attempt. Every page and API call asks here.

Whether a player appears at all is a filter on rows: `accounts.models.shown()` and `listed()`.
"""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import UNNAMED, Player, nameless
from solves.models import IN_OWN_FIGURES, Attempt, AttemptQuerySet, Unranked

# What `appearance` needs, for a table that reads plain rows.
PLAYER_COLUMNS = ("player_id", "player__user__username", "player__private", "player__must_rename")


@dataclass(frozen=True)
class Appearance:
    """A player as one viewer sees them."""

    name: str | None  # None for a guest.
    is_named: bool  # Whether `name` is the account's own, and not a stand-in.
    has_profile: bool
    has_replays: bool


@dataclass(frozen=True)
class AttemptDetails:
    """The parts of an attempt that only its player sees in full."""

    unranked_reason: Unranked | None
    unranked_message: str
    finished_at: datetime | None


def may_see_names(viewer: Player | None) -> bool:
    """A site that chooses who gets an account keeps its names among them."""
    return settings.SUDOKU_SIGNUP_OPEN or (viewer is not None and not viewer.is_guest)


def appearance(
    viewer: Player | None,
    player_id: int,
    username: str | None,
    private: bool,
    must_rename: bool,
    *,
    by_link: bool = False,
) -> Appearance:
    """`by_link` is for a page that only a shared link leads to, which names those who take part."""
    is_open = not private or _is_viewer(player_id, viewer)
    if username is None:
        stand_in = None
    elif not (by_link or may_see_names(viewer)):
        # With no number, which would let an outsider follow one player from table to table.
        stand_in = str(UNNAMED)
    elif must_rename:
        stand_in = nameless(player_id)
    else:
        has_profile = is_open and may_see_names(viewer)
        return Appearance(username, is_named=True, has_profile=has_profile, has_replays=is_open)
    return Appearance(stand_in, is_named=False, has_profile=False, has_replays=is_open)


def appearance_of(player: Player, viewer: Player | None, *, by_link: bool = False) -> Appearance:
    if player.is_pupil:
        is_own = _is_viewer(player.pk, viewer)
        name = player.pupil_name if is_own else str(UNNAMED)
        return Appearance(name, is_named=False, has_profile=False, has_replays=is_own)
    username = player.user.username if player.user else None
    return appearance(
        viewer, player.pk, username, player.private, player.must_rename, by_link=by_link
    )


def home_page_name(who: Appearance, viewer: Player | None) -> str | None:
    """Search engines list the home page, so it names nobody to a visitor who has not played."""
    if viewer is None or not may_see_names(viewer):
        return None
    return who.name if who.has_replays else _("A private player")


def details_of(attempt: Attempt, viewer: Player | None) -> AttemptDetails:
    """Others get the day but not the hour, and no reason why it is unranked.

    If they got the harmless reasons, a missing one would tell that a time was held or rejected.
    """
    finished_at = attempt.finished_at
    if _is_viewer(attempt.player_id, viewer):
        return AttemptDetails(attempt.why_unranked, attempt.unranked_message, finished_at)
    if finished_at:
        local = timezone.localtime(finished_at)
        finished_at = local.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
    return AttemptDetails(None, "", finished_at)


def solves_in_figures(player: Player, viewer: Player | None) -> AttemptQuerySet:
    """For others, a held or rejected solve counts like any unranked one, or its gap would tell."""
    solves = Attempt.objects.solved().first_goes().filter(player=player)
    return solves.filter(IN_OWN_FIGURES) if _is_viewer(player.pk, viewer) else solves


def _is_viewer(player_id: int, viewer: Player | None) -> bool:
    return viewer is not None and viewer.pk == player_id
