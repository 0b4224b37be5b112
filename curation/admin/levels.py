"""Editing a level's rules, with a preview, and the dashboard of all levels."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import label_for_field
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.sentences import TranslatedHistory, counted, translated
from core.stale_forms import say_nothing_changed
from curation import relevelling
from curation.admin.deciding import DecidingAdmin
from curation.admin.game_bulk import BUSY
from curation.changes import RETIRE
from curation.charts import time_chart, vote_shares
from curation.dashboard import dashboard
from curation.rules import pending, preview, trial_of
from curation.stale import WATCHED, Shown, what_happened
from curation.technique_costs import technique_costs
from games.engine.levels import LevelRules, Tier
from games.learn.names import in_turn
from games.models import Level, Variant
from games.variant_rules import rules_of
from games.variants import asked_variant
from games.words import level_word
from ratings.calibrate import VARIANT_PLAYERS, VARIANT_SOLVES
from ratings.known import known

TIERS = {
    Tier.SINGLES: _("Singles only"),
    Tier.SUBSETS: _("Up to locked candidates and subsets"),
    Tier.PATTERNS: _("Up to fish, wings and other patterns"),
    Tier.CHAINS: _("Up to chains"),
}
GENERATOR_FIELDS = ("blanks", "min_score", "max_score", "symmetry")
FIELDSETS: Any = (
    (
        _("Which games belong"),
        {
            "description": _(
                "A game’s level is the lowest that admits it, so a change here can "
                "move stored games."
            ),
            "fields": ("tier", "ceiling"),
        },
    ),
    (_("How new games are made"), {"fields": GENERATOR_FIELDS}),
)
_MOVED = ngettext_lazy(
    "Moved %(count)s game to another level.", "Moved %(count)s games to another level.", "n"
)
_STOPPED = ngettext_lazy(
    "The rules are saved. Stopped after moving at least %(count)s game. "
    "%(cause)s Carry on from the list of levels.",
    "The rules are saved. Stopped after moving at least %(count)s games. "
    "%(cause)s Carry on from the list of levels.",
    "n",
)


def variant_of(level: object) -> str:
    """A `Level` is classic's, and a `VariantLevel` names its own."""
    return str(getattr(level, "variant", Variant.CLASSIC))


class LevelForm(forms.ModelForm):  # type: ignore[type-arg]
    tier = forms.TypedChoiceField(
        label=_("Techniques"),
        choices=[(tier.value, label) for tier, label in TIERS.items()],
        coerce=int,
        help_text=Level._meta.get_field("tier").help_text,
    )

    class Meta:
        model = Level
        fields = ("tier", "ceiling", "blanks", "min_score", "max_score", "symmetry")

    def rules(self) -> tuple[LevelRules, ...]:
        """Every level's rules, as they would be after saving."""
        edited = Level(name=self.instance.name, **self.cleaned_data).rules()
        saved = rules_of(variant_of(self.instance))
        return tuple(edited if level.name == edited.name else level for level in saved)

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            trial = trial_of(self.instance.name, self.rules(), variant_of(self.instance))
            if trial.refusal:
                raise forms.ValidationError(translated(trial.refusal))
        return self.cleaned_data

    def is_valid(self) -> bool:
        """The admin saves a valid form, and shows any other again, as a preview needs."""
        return super().is_valid() and "_preview" not in self.data


class RulesChanged(Exception):
    """Takes a save back, since it rested on this level's earlier rules."""

    def __init__(self, level: Level) -> None:
        values = {name: getattr(level, name) for name in WATCHED["games.level"]}
        values["tier"] = f"“{TIERS[Tier(level.tier)]}”"
        values["symmetry"] = level.get_symmetry_display()
        rules = in_turn(
            f"{label_for_field(name, Level)} {gettext('empty') if value is None else value}"
            for name, value in values.items()
        )
        name = gettext("the level %(level)s") % {"level": level_word(level.name)}
        super().__init__(what_happened(level, name, gettext("set to %(rules)s") % {"rules": rules}))


@admin.register(Level)
class LevelAdmin(TranslatedHistory, DecidingAdmin):
    form = LevelForm
    fieldsets = FIELDSETS
    list_display = ("name", "blanks", "tier", "ceiling", "min_score", "max_score", "symmetry")
    sortable_by = ()
    actions = None
    change_form_template = "curation/level.html"
    change_list_template = "curation/levels.html"
    # Those whose rules this admin edits.
    variants: tuple[str, ...] = (Variant.CLASSIC.value,)
    list_title = _("Level rules")

    def rows_beside(self, level: Any) -> QuerySet[Any]:
        """Every level of that one's variant."""
        return Level.objects.all()

    def _route(self, page: str) -> str:
        return f"admin:games_{self.opts.model_name}_{page}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Level | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        moves = f"games_{self.opts.model_name}_moves"
        return [
            path("dashboard/", guard(self.dashboard_view), name="games_level_dashboard"),
            path("moves/", guard(self.moves_view), name=moves),
            *super().get_urls(),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        variants = self.variants if self.has_change_permission(request) else ()
        context = {
            "title": self.list_title,
            "dues": ((Variant(variant), pending(variant)) for variant in variants),
            "moves_url": reverse(self._route("moves")),
        }
        return super().changelist_view(request, context)

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        level = self.get_object(request, object_id)
        if not (level and request.method == "POST" and self.has_change_permission(request)):
            return super().change_view(request, object_id, form_url)
        # The new rules are tried beside the other levels' rules, so the save rests on those too.
        vars(request)["rules_tried_with"] = Shown.of(self.rows_beside(level))
        # A form that comes back still rests on what its first page showed.
        shown = {"shown": request.POST.get("shown") or Shown.of([level]).token}
        context = self._preview(request, level)
        try:
            response = super().change_view(request, object_id, form_url, context | shown)
        except RulesChanged as change:
            advice = gettext("Your values are below. Save to use them.")
            say_nothing_changed(request, f"{change} {advice}")
            _preview_only(request)
            context["shown"] = Shown.of(self.rows_beside(level).filter(pk=level.pk)).token
            return super().change_view(request, object_id, form_url, context)
        if not isinstance(response, HttpResponseRedirect):
            return response
        if "retire" in request.POST and (ids := context["preview"].outdated):
            relevelling.RETIRE_GAMES.start(user_id=request.user.pk, game_ids=ids)
            messages.success(request, RETIRE.done(len(ids)))
        return self._move_games(request, variant_of(level), 0, response)

    def save_model(self, request: HttpRequest, obj: Level, form: Any, change: bool) -> None:
        pages = (Shown.sent_with(request), vars(request)["rules_tried_with"])
        for level in self.rows_beside(obj).select_for_update(no_key=True):
            if any(shown.is_outdated(level) for shown in pages):
                raise RulesChanged(level)
        super().save_model(request, obj, form, change)

    def response_change(self, request: HttpRequest, obj: Level) -> HttpResponse:
        if vars(request)["rules_tried_with"].is_outdated(obj):
            return super().response_change(request, obj)
        if "retire" not in request.POST:
            same = gettext("these are the rules of %(level)s already.")
            say_nothing_changed(request, same % {"level": level_word(obj.name)})
        return redirect(self._route("changelist"))

    def _preview(self, request: HttpRequest, level: Level) -> dict[str, Any]:
        """Runs before the admin's transaction, which must not wait for the generator."""
        form: Any = self.get_form(request, level, change=True)(request.POST, instance=level)
        if form.errors:
            return {}
        shown = preview(level.name, form.rules(), variant_of(level))
        receipt = f"{form.cleaned_data} {shown.games}"
        # The curator is told first of solves that leave a leaderboard, and of old games that stay.
        is_outdating = shown.outdated and set(GENERATOR_FIELDS) & set(form.changed_data)
        needs_preview = shown.solves or is_outdating or "retire" in request.POST
        if needs_preview and request.POST.get("previewed") != receipt:
            _preview_only(request)
        return {"preview": shown, "receipt": receipt}

    def moves_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method != "POST":
            # The list offers to carry on.
            return redirect(self._route("changelist"))
        done = request.POST.get("done", "")
        so_far = int(done) if done.isdecimal() and len(done) < 10 else 0
        # A page from before there were variants names none.
        variant = request.POST.get("variant", self.variants[0])
        if variant not in self.variants:
            raise BadRequest
        return self._move_games(request, variant, so_far, redirect(self._route("changelist")))

    def _move_games(
        self, request: HttpRequest, variant: str, so_far: int, then: HttpResponse
    ) -> HttpResponse:
        """One step. While games are left, the reply is a page that asks for the next."""
        try:
            done = so_far + relevelling.advance(cast("User", request.user), variant)
        except OperationalError:
            messages.error(request, counted(_STOPPED, so_far, cause=BUSY))
            return then
        if waiting := relevelling.games_waiting(variant):
            context = {
                "title": _("Moving games"),
                "action": reverse(self._route("moves")),
                "hidden": {"done": done, "variant": variant},
                "done": done,
                "total": done + waiting,
            }
            return self._page(request, "curation/level_moves.html", context)
        if done:
            messages.success(request, counted(_MOVED, done))
        return then

    def dashboard_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        variant = asked_variant(request)
        figures = dashboard(variant)
        context = {
            "title": _("Level dashboard"),
            "variant": variant,
            "variants": list(Variant),
            "is_guess": variant != Variant.CLASSIC and known(variant=variant).is_guess,
            "needs": {"solves": VARIANT_SOLVES, "players": VARIANT_PLAYERS},
            "dashboard": figures,
            "times": time_chart(figures.levels),
            "votes": [(level, vote_shares(level)) for level in figures.levels],
            "costs": technique_costs(variant),
            "most_stock": max(level.stock for level in figures.levels),
        }
        return self._page(request, "curation/dashboard.html", context)

    def _page(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)


def _preview_only(request: HttpRequest) -> None:
    data = request.POST.copy()
    data["_preview"] = ""
    request.POST = data  # type: ignore[assignment]
