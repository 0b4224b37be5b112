"""The queue of solves to check. Every decision can be undone, and goes into the history."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.players import require_player
from core.stale_forms import say_nothing_changed
from curation.admin.deciding import DecidingAdmin
from curation.admin.game_bulk import count_of, curator_of
from curation.stale import Shown
from curation.verdicts import ABOUT_THE_PLAYER, DECIDED, DECISIONS, GONE, decide
from games.lookup import read_code
from ratings.models import Outlier
from solves.models import Attempt, Review
from solves.play.seen import mark_seen
from solves.templatetags.clock import clock
from solves.views.replays import show_replay

# A decision about many solves gives this many reasons, and counts the rest.
MOST_REASONS = 5


class Queue(admin.SimpleListFilter):
    title = "queue"
    parameter_name = "queue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("held", "Held"),
            ("fast", "Far below the player’s rating"),
            ("approved", "Approved"),
            ("rejected", "Rejected"),
            ("off", "Players taken off"),
            ("all", "All solves"),
        ]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        return iter([unfiltered | {"display": "To check"}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        # By id, so that the database starts from the few flagged rows, not from every solve.
        reviewed = Attempt.objects.exclude(review=Review.NONE)
        held = Q(pk__in=reviewed.filter(review=Review.HELD).values("pk"))
        fast = Q(pk__in=Outlier.objects.filter(solve__review=Review.NONE).values("solve"))
        queues = {
            "held": held,
            "fast": fast,
            "approved": Q(pk__in=reviewed.filter(review=Review.APPROVED).values("pk")),
            "rejected": Q(pk__in=reviewed.filter(review=Review.REJECTED).values("pk")),
            "off": Q(player__in=Player.objects.filter(off_leaderboards=True)),
            "all": Q(),
        }
        return queryset.filter(queues.get(self.value() or "", held | fast))


@admin.register(Attempt)
class SolveAdmin(DecidingAdmin):
    list_display = ("player_name", "game_code", "time", "finished", "came_from", "why", "decide")
    list_filter = (Queue, "level")
    list_select_related = ("player__user", "game", "level")
    search_fields = ("player__user__username",)
    search_help_text = "A player’s name, or a game’s code or link."
    fields = readonly_fields = (*list_display, "review")
    actions = ("approve", "reject", "undo")
    view_on_site = False  # A result page is its player's alone.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    change_form_template = "curation/solve.html"
    change_list_template = "curation/solves.html"

    class Media:
        css = {"all": ["css/curate-solves.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attempt | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """A solve's board is its game's answer, which a filter would give away digit by digit."""
        return not lookup.startswith("board") and super().lookup_allowed(lookup, value, request)

    def save_model(self, request: HttpRequest, obj: Attempt, form: Any, change: bool) -> None:
        """Nothing on the form is editable, and only `solves.play` writes an attempt."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        expected = Outlier.objects.filter(solve=OuterRef("pk")).values("expected_ms")
        return Attempt.objects.solved().annotate(expected_ms=Subquery(expected))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        by_name, _may_repeat = super().get_search_results(request, queryset, search_term)
        if code := read_code(search_term):
            return by_name | queryset.filter(game__code=code), False
        return by_name, False

    def response_change(self, request: HttpRequest, obj: Attempt) -> HttpResponse:
        say_nothing_changed(request, "a solve is decided by its buttons.")
        return redirect(request.get_full_path())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Solves to check"})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.press))
        own = path("<int:pk>/do/<slug:button>/", view, name="solves_attempt_press")
        return [own, *super().get_urls()]

    @admin.display(description="Player")
    def player_name(self, solve: Attempt) -> str:
        return f"{solve.player}{' (off leaderboards)' if solve.player.off_leaderboards else ''}"

    @admin.display(description="Game")
    def game_code(self, solve: Attempt) -> str:
        return f"{solve.level_id} {solve.game.code}"

    @admin.display(ordering="clock_ms")
    def time(self, solve: Attempt) -> str:
        return clock(solve.clock_ms)

    @admin.display(ordering="finished_at")
    def finished(self, solve: Attempt) -> str:
        return f"{timezone.localtime(solve.finished_at):%Y-%m-%d %H:%M}"

    @admin.display(description="Source", ordering="source")
    def came_from(self, solve: Attempt) -> str:
        return solve.get_source_display()

    @admin.display(description="Reason")
    def why(self, solve: Attempt) -> str:
        state = "Not held" if solve.review == Review.NONE else solve.get_review_display()
        if solve.held_reason:
            return f"{state}. {solve.get_held_reason_display()}"
        expected_ms = getattr(solve, "expected_ms", None)
        return f"{state}. Their rating predicts {clock(expected_ms)}" if expected_ms else state

    @admin.display(description="Decision")
    def decide(self, solve: Attempt) -> SafeString:
        names = ["undo"] if solve.review in DECIDED else ["approve", "reject"]
        names.append("relist" if solve.player.off_leaderboards else "unlist")
        labels = {name: DECISIONS[name].label for name in names}
        labels["replay"] = "Replay (marks the game seen)"
        # The list's own form carries the CSRF token.
        return format_html_join(
            " ",
            '<button class="button {}" formaction="{}" formnovalidate>{}</button>',
            [
                (name, reverse("admin:solves_attempt_press", args=[solve.pk, name]), label)
                for name, label in labels.items()
            ],
        )

    def press(self, request: HttpRequest, pk: int, button: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if button != "replay" and button not in DECISIONS:
            raise Http404
        solve = Attempt.objects.solved().select_related("player__user").filter(pk=pk).first()
        if solve is None:
            say_nothing_changed(request, GONE)
        elif button == "replay":
            mark_seen(require_player(request), [solve.game_id], with_answer=True)
            return show_replay(request, solve)
        else:
            self._decide(request, [solve], button)
        back = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
        return redirect(back if is_ours else "admin:solves_attempt_changelist")

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "approve")

    @admin.action(description="Reject", permissions=["change"])
    def reject(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "reject")

    @admin.action(description="Undo the decision", permissions=["change"])
    def undo(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "undo")

    def _decide(self, request: HttpRequest, solves: list[Attempt], name: str) -> None:
        user, shown = curator_of(request), Shown.sent_with(request)
        outcomes = [(solve, decide(user, solve, name, shown)) for solve in solves]
        done = [solve for solve, obstacle in outcomes if obstacle is None]
        obstacles = [obstacle for _solve, obstacle in outcomes if obstacle]
        if done:
            what = f"the solve by {done[0].player}" if len(done) == 1 else f"{len(done):,} solves"
            if name in ABOUT_THE_PLAYER:
                what = str(done[0].player)
            messages.success(request, f"{DECISIONS[name].entry}: {what}.")
        elif not solves:
            say_nothing_changed(request, "no solve is left in this list.")
        for obstacle in obstacles[:MOST_REASONS]:
            if done:
                messages.warning(request, f"Nothing was changed for one of them: {obstacle}")
            else:
                say_nothing_changed(request, obstacle)
        if rest := len(obstacles[MOST_REASONS:]):
            messages.warning(request, f"Left out {count_of(rest, 'more solve')} for such reasons.")
