"""What a profile shows, with its history of finished games, and who may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, Value
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.players import current_player
from contests.history import Placing, placings_of
from core.paging import Page, page_number, take_page
from core.refusals import Forbidden, Invalid, NotAuthenticated, NotFound
from games.models import Game, LevelName, Variant
from games.variants import kind_label, listed_variant
from leaderboards.record import relist_player
from ratings.models import Rating
from ratings.table import rating_of
from solves.dailies import OpenDaily, Streak, streak_record
from solves.models import RANKED, Attempt, Source, Status, Unranked
from solves.play.contest import close_overdue
from solves.statistics import Activity, LevelFigures, activity_of, figures_of
from solves.visibility import appearance_of, details_of, may_see_names

COLUMNS = (
    "player",
    "level",
    "variant",
    "source",
    "status",
    "unranked_reason",
    "review",
    "clock_ms",
    "finished_at",
    "daily_date",
    "later_reasons",
    "helped",
    "relaxed",
    "second_go",
)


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
    rating: Rating | None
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
        rating=rating_of(player),
        streak=record.streak,
        activity=activity_of(player, timezone.localdate(), variant, viewer),
        open_daily=record.open_daily,
    )


@dataclass(frozen=True)
class Filter:
    name: str
    label: str | Promise
    choices: Mapping[str, tuple[str | Promise, Q]]  # each value's label, and what it keeps


FILTERS = (
    Filter("level", _("Level"), {one.value: (one.label, Q(level=one)) for one in LevelName}),
    Filter(
        "outcome",
        _("Outcome"),
        {one.value: (one.label, Q(status=one)) for one in (Status.SOLVED, Status.GIVEN_UP)},
    ),
    Filter("source", _("Kind of game"), {one.value: (one.label, Q(source=one)) for one in Source}),
    Filter(
        "ranked", _("Ranking"), {"true": (_("Ranked"), RANKED), "false": (_("Unranked"), ~RANKED)}
    ),
)


@dataclass(frozen=True)
class Entry:
    id: int
    game: str | None
    level: LevelName
    source: Source
    status: Status
    status_label: str
    ranked: bool
    unranked_reason: Unranked | None
    elapsed_ms: int
    finished_at: datetime | None
    unranked_message: str
    second_go: bool
    can_replay: bool
    variant: Variant
    contest: str | None  # Its code, which lets anyone in, so only the player gets it.
    contest_place: int | None

    @property
    def label(self) -> str:
        return kind_label(self.variant, self.level)

    @property
    def reason_names_source(self) -> bool:
        """Whether the reason that is shown says where it was played, so that once is enough."""
        is_shown = self.status == Status.SOLVED and not self.second_go
        return is_shown and self.source == Source.OFFLINE and bool(self.unranked_message)


def read_choice(request: HttpRequest, name: str, choices: list[str]) -> str:
    """Empty if the request makes no choice."""
    value = request.GET.get(name, "")
    if value and value not in choices:
        raise Invalid(name, _("Must be one of: %(names)s."), names=", ".join(choices))
    return value


def history_of(owner: Player, request: HttpRequest, *, variant: str) -> Page[Entry]:
    """`variant` is what to list if the request names none."""
    viewer = current_player(request)
    is_mine = owner == viewer
    if is_mine:
        close_overdue(Attempt.objects.open().filter(player=owner, source=Source.CONTEST))
    attempts = Attempt.objects.over().filter(player=owner)
    attempts = attempts.of_variant(listed_variant(request, variant))
    for one in FILTERS:
        if value := read_choice(request, one.name, list(one.choices)):
            attempts = attempts.filter(one.choices[value][1])
    # A replay shows the answer, so it opens only for those whose own go at the game is over.
    viewers = Attempt.objects.over().filter(player=viewer, game=OuterRef("game"))
    rows = attempts.only(*COLUMNS).annotate(
        code=F("game__code"),
        closed_until=F("game__closed_until"),
        game_status=F("game__status"),
        can_replay=Value(True) if is_mine else Exists(viewers),
    )
    page = take_page(rows.order_by("-finished_at", "-pk"), page_number(request))
    placings = placings_of([row.pk for row in page.items if row.source == Source.CONTEST])
    entries = [_entry(row, placings.get(row.pk), viewer, is_mine=is_mine) for row in page.items]
    return Page(entries, page.number, page.has_next)


def _entry(row: Any, placing: Placing | None, viewer: Player | None, *, is_mine: bool) -> Entry:
    details = details_of(row, viewer)
    is_unlisted = row.game_status in (Game.Status.UNLISTED, Game.Status.RESERVED)
    # A profile must not hand out the link of a game that is reached by its link only.
    by_link_only = is_unlisted and row.daily_date is None
    is_closed = row.closed_until is not None and timezone.now() < row.closed_until
    is_solved = row.status == Status.SOLVED
    return Entry(
        id=row.pk,
        game=None if by_link_only and not is_mine else row.code,
        level=LevelName(row.level_id),
        source=Source(row.source),
        status=Status(row.status),
        status_label=row.status_label,
        ranked=row.ranked,
        unranked_reason=details.unranked_reason,
        elapsed_ms=row.clock_ms,
        finished_at=details.finished_at,
        unranked_message=details.unranked_message,
        second_go=row.second_go,
        # A contest's answer is withheld until its end from all who have not solved it.
        can_replay=row.can_replay and (not is_closed or (is_mine and is_solved)),
        variant=Variant(row.variant),
        contest=placing.code if placing and is_mine else None,
        contest_place=placing.place if placing else None,
    )
