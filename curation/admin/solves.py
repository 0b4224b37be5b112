"""The queue of solves to check, and the page on which a curator decides about one.

Every decision can be undone, and goes into the history.
"""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.players import require_player
from core.stale_forms import Snapshot, say_nothing_changed
from curation import cases
from curation.admin.base import (
    DecidingAdmin,
    admin_page,
    curator_of,
    not_pressed,
    redirect_back,
)
from curation.admin.reports import reports_of
from curation.cases import case_of, next_case, waiting_solves
from curation.curators import DECIDE_SOLVES, MODERATE, Recusal
from curation.models import Report
from curation.templatetags.curation_admin import review_label
from curation.verdicts import BANS, DECIDED, DECISIONS, GONE, decide
from games.lookup import GameInContest, read_code
from ratings.models import Outlier
from solves.models import Attempt, HeldReason, ModerationStatus, Seen
from solves.play.start import mark_seen
from solves.templatetags.attempts import clock
from solves.views import playback_context

# A decision about many solves gives this many reasons, and counts the rest.
MAX_REASONS = 5
# These close a case, and lead on. The others stay on it.
CLOSING = ("approve", "reject", "trust", "ban")
# The page's form has this field, so that a decision can tell it from the list.
FROM_CASE = "from_case"


class Queue(admin.SimpleListFilter):
    title = _("queue")
    parameter_name = "queue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("held", gettext("Held")),
            ("fast", gettext("Far below the player’s rating")),
            ("older", gettext("Older, not held")),
            ("approved", gettext("Approved")),
            ("rejected", gettext("Rejected")),
            ("trusted", gettext("Trusted players")),
            ("banned", gettext("Banned players")),
            ("off", gettext("Players taken off")),
            ("all", gettext("All solves")),
        ]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        return iter([unfiltered | {"display": gettext("To check")}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        queues = {
            "held": cases.reviewed_as(ModerationStatus.HELD),
            "fast": cases.far_below_rating(),
            "older": cases.older_than_the_rules(),
            "approved": cases.reviewed_as(ModerationStatus.APPROVED),
            "rejected": cases.reviewed_as(ModerationStatus.REJECTED),
            "trusted": Q(player__in=Player.objects.filter(trusted=True)),
            "banned": Q(player__in=Player.objects.filter(banned=True)),
            "off": Q(player__in=Player.objects.filter(off_leaderboards=True)),
            "all": Q(),
        }
        return queryset.filter(queues.get(self.value() or "", cases.to_check()))


class ByLevel(admin.RelatedFieldListFilter):
    """Django would title it with the field's name, which has no translation."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = gettext("level")


@admin.register(Attempt)
class SolveAdmin(DecidingAdmin):
    list_display = ("player_name", "game_code", "time", "finished", "came_from", "why", "decide")
    list_filter = (Queue, "game__variant", ("level", ByLevel))
    list_select_related = ("player__user", "game", "level")
    search_fields = ("player__user__username",)
    search_help_text = _("A player’s name, or a game’s code or link.")
    fields = readonly_fields = watched_fields = ("review",)
    actions = ("approve", "reject", "undo")
    view_on_site = False  # A result page is its player's alone.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "curation/solves.html"

    class Media:
        css = {"all": ["css/curate-solves.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """A solve's board is its game's answer, which a filter would give away digit by digit."""
        return not lookup.startswith("board") and super().lookup_allowed(lookup, value, request)

    def save_model(self, request: HttpRequest, obj: Attempt, form: Any, change: bool) -> None:
        """Nothing on the form is editable, and only `solves.play` writes an attempt."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        outlier = Outlier.objects.filter(solve=OuterRef("pk"))
        return Attempt.objects.solved().annotate(
            expected_ms=Subquery(outlier.values("expected_ms")),
            flagged_for=Subquery(outlier.values("reason")),
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        by_name, _may_repeat = super().get_search_results(request, queryset, search_term)
        if code := read_code(search_term):
            return by_name | queryset.filter(game__code=code), False
        return by_name, False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        solve = self.get_object(request, unquote(object_id))
        if solve is None or request.method == "POST":
            return super().change_view(request, object_id, form_url, extra_context)
        if not self.has_view_or_change_permission(request, solve):
            raise PermissionDenied
        return show_case(request, solve)

    def response_change(self, request: HttpRequest, obj: Attempt) -> HttpResponse:
        say_nothing_changed(request, gettext("a solve is decided by its buttons."))
        return redirect(request.get_full_path())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": gettext("Solves to check")})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.press)
        own = path("<int:pk>/do/<slug:button>/", view, name="solves_attempt_press")
        return [own, *super().get_urls()]

    @admin.display(description=_("Player"))
    def player_name(self, solve: Attempt) -> str:
        if solve.player.off_leaderboards:
            return gettext("%(player)s (off leaderboards)") % {"player": solve.player}
        return str(solve.player)

    @admin.display(description=_("Game"))
    def game_code(self, solve: Attempt) -> str:
        return f"{solve.level_label} {solve.game.code}"

    @admin.display(description=_("Time"), ordering="clock_ms")
    def time(self, solve: Attempt) -> str:
        return clock(solve.clock_ms)

    @admin.display(description=_("Finished"), ordering="finished_at")
    def finished(self, solve: Attempt) -> str:
        return f"{timezone.localtime(solve.finished_at):%Y-%m-%d %H:%M}"

    @admin.display(description=_("Source"), ordering="source")
    def came_from(self, solve: Attempt) -> str:
        return solve.get_source_display()

    @admin.display(description=_("Reason"))
    def why(self, solve: Attempt) -> str:
        if solve.held_reason:
            reason = solve.get_held_reason_display()
        elif flagged_for := getattr(solve, "flagged_for", None):
            reason = str(HeldReason(flagged_for).label)
        elif expected_ms := getattr(solve, "expected_ms", None):
            reason = gettext("Their rating predicts %(time)s") % {"time": clock(expected_ms)}
        else:
            return review_label(solve)
        return gettext("%(state)s. %(reason)s") % {"state": review_label(solve), "reason": reason}

    @admin.display(description=_("Decision"))
    def decide(self, solve: Attempt) -> SafeString:
        context = {"solve": solve, "is_decided": solve.review in DECIDED}
        return render_to_string("curation/solve_buttons.html", context)

    def press(self, request: HttpRequest, pk: int, button: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if button not in ("replay", *DECISIONS):
            raise Http404
        if button in BANS and not request.user.has_perm(MODERATE):
            raise PermissionDenied
        if request.method != "POST":
            not_pressed(request)
            return redirect(same_case_url(request, pk))
        solve = Attempt.objects.solved().select_related("player__user").filter(pk=pk).first()
        onward = url_after_case(request, pk) if FROM_CASE in request.POST else ""
        is_made = False
        if solve is None:
            say_nothing_changed(request, str(GONE))
        elif button == "replay" and solve.game.in_contest:
            messages.warning(request, GameInContest.detail)
        elif button == "replay":
            mark_seen(require_player(request), [solve.game_id], with_answer=True)
            return redirect(same_case_url(request, pk, replay=True))
        else:
            leaves = onward not in ("", case_url(pk)) and button in CLOSING
            is_made = self._decide(request, [solve], button, link_back=leaves)
        if onward:
            goes_on = solve is None or (is_made and button in CLOSING)
            return redirect(onward if goes_on else same_case_url(request, pk))
        return redirect_back(request, "admin:solves_attempt_changelist")

    @admin.action(description=_("Approve"), permissions=["change"])
    def approve(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "approve")

    @admin.action(description=_("Reject"), permissions=["change"])
    def reject(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "reject")

    @admin.action(description=_("Undo the decision"), permissions=["change"])
    def undo(self, request: HttpRequest, solves: QuerySet[Attempt]) -> None:
        self._decide(request, list(solves), "undo")

    def _decide(
        self, request: HttpRequest, solves: list[Attempt], name: str, *, link_back: bool = False
    ) -> bool:
        """Tells the curator how it went, and returns whether anything was changed."""
        user, shown = curator_of(request), Snapshot.sent_with(request)
        untrusted = {solve.player_id for solve in solves if not solve.player.trusted}
        outcomes = [(solve, decide(user, solve, name, shown)) for solve in solves]
        done = [solve for solve, obstacle in outcomes if obstacle is None]
        if done:
            _say_done(request, done, name, link_back=link_back)
        elif not solves:
            say_nothing_changed(request, gettext("no solve is left in this list."))
        _say_who_is_trusted(request, done, name, untrusted)
        _say_left_out(request, [why for _solve, why in outcomes if why], of_several=bool(done))
        return bool(done)


def _say_done(request: HttpRequest, done: list[Attempt], name: str, *, link_back: bool) -> None:
    count = len(done)
    if count > 1:
        notices = {
            "approve": ngettext("Approved: %(count)s solve.", "Approved: %(count)s solves.", count),
            "reject": ngettext("Rejected: %(count)s solve.", "Rejected: %(count)s solves.", count),
            "undo": ngettext(
                "Undid the decision: %(count)s solve.",
                "Undid the decision: %(count)s solves.",
                count,
            ),
        }
        messages.success(request, notices[name] % {"count": f"{count:,}"})
        return
    notice = DECISIONS[name] % {"player": done[0].player}
    if link_back:
        context = {"notice": notice, "url": same_case_url(request, done[0].pk)}
        notice = render_to_string("curation/case_notice.html", context)
    messages.success(request, notice)


def _say_who_is_trusted(
    request: HttpRequest, done: list[Attempt], name: str, untrusted_before: set[int]
) -> None:
    """An approval can bring trust with it, and undoing the approval does not take that back."""
    for player in {solve.player for solve in done if solve.player.trusted}:
        if name == "approve" and player.pk in untrusted_before:
            notice = gettext("%(player)s is now trusted: three held solves were approved.")
        elif name == "undo":
            notice = gettext("%(player)s is still trusted. The case page can stop that.")
        else:
            continue
        messages.info(request, notice % {"player": player})


def _say_left_out(request: HttpRequest, obstacles: list[str], *, of_several: bool) -> None:
    for obstacle in obstacles[:MAX_REASONS]:
        if of_several:
            notice = gettext("Nothing was changed for one of them: %(why)s")
            messages.warning(request, notice % {"why": obstacle})
        else:
            say_nothing_changed(request, obstacle)
    if rest := len(obstacles[MAX_REASONS:]):
        notice = ngettext(
            "Left out %(count)s more solve for such reasons.",
            "Left out %(count)s more solves for such reasons.",
            rest,
        )
        messages.warning(request, notice % {"count": f"{rest:,}"})


def case_url(solve_id: int) -> str:
    return reverse("admin:solves_attempt_change", args=[solve_id])


def same_case_url(request: HttpRequest, solve_id: int, *, replay: bool = False) -> str:
    """Keeps in the address that the curator came from Reports."""
    query = {"from": "reports"} if _is_from_reports(request) else {}
    return reverse(
        "admin:solves_attempt_change",
        args=[solve_id],
        query=query | ({"replay": "yes"} if replay else {}),
        fragment="order" if replay else None,
    )


def url_after_case(request: HttpRequest, solve_id: int) -> str:
    """Back to the work that the case is part of. Ask before the decision, which ends that part."""
    is_waiting = waiting_solves().filter(pk=solve_id).exists()
    is_reported = Report.objects.waiting().filter(solve=solve_id).exists()
    only_reported = is_reported and not is_waiting and request.user.has_perm(MODERATE)
    if _is_from_reports(request) or only_reported:
        return reverse("admin:curation_report_changelist")
    if not is_waiting and Attempt.objects.solved().filter(pk=solve_id).exists():
        return case_url(solve_id)
    following = next_case(solve_id)
    return case_url(following) if following else reverse("admin:solves_attempt_changelist")


def show_case(request: HttpRequest, solve: Attempt) -> HttpResponse:
    case, following, curator = case_of(solve), next_case(solve.pk), curator_of(request)
    may_read_reports = curator.has_perm(MODERATE) and solve not in Recusal(curator, MODERATE)
    context: dict[str, Any] = {
        "opts": Attempt._meta,
        "case": case,
        "solve": solve,
        "player": solve.player,
        "reports": reports_of(solve) if may_read_reports else [],
        "from_reports": _is_from_reports(request),
        "is_decided": solve.review in DECIDED,
        "is_recused": solve in Recusal(curator, DECIDE_SOLVES),
        "shown": Snapshot.of([solve]).token,
        "next_url": case_url(following) if following else "",
        "waiting": waiting_solves().count(),
    }
    # The replay shows the answer, so the address alone is not enough: its button marks the game.
    seen = Seen.objects.filter(player__user=curator, game=solve.game_id, with_answer=True)
    may_replay = curator.has_perm(DECIDE_SOLVES) and not solve.game.in_contest
    if "replay" in request.GET and may_replay and seen.exists():
        context |= playback_context(solve, leaps=case.evidence.leaps)
    title = gettext("The solve by %(player)s") % {"player": solve.player}
    return admin_page(request, "curation/solve.html", title, **context)


def _is_from_reports(request: HttpRequest) -> bool:
    return request.GET.get("from") == "reports" and request.user.has_perm(MODERATE)
