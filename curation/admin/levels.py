"""Editing a level's rules, with a preview."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import label_for_field
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.sentences import counted
from core.stale_forms import Snapshot, say_nothing_changed, what_happened
from curation.admin.base import DecidingAdmin, curator_of
from curation.changes import RETIRE
from curation.level_words import RULE_FIELDS
from curation.rule_history import keep_change
from curation.rules import RETIRE_GAMES, advance, games_waiting, pending, preview, trial_of
from curation.steps import BUSY, carried_number, progress_page
from games.causes import explain
from games.engine.errors import ImpossibleRules
from games.engine.levels import LevelRules, Tier
from games.learn.names import in_turn
from games.models import Variant, VariantLevel
from games.stock import site_rules
from games.words import level_word

LIST = "admin:games_variantlevel_changelist"
VARIANT_ORDER = Case(*(When(variant=name, then=at) for at, name in enumerate(Variant.values)))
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


class LevelForm(forms.ModelForm):  # type: ignore[type-arg]
    tier = forms.TypedChoiceField(
        label=_("Techniques"),
        choices=[(tier.value, label) for tier, label in TIERS.items()],
        coerce=int,
        help_text=VariantLevel._meta.get_field("tier").help_text,
    )

    class Meta:
        model = VariantLevel
        fields = RULE_FIELDS

    def rules(self) -> tuple[LevelRules, ...]:
        """Every level's rules, as they would be after saving."""
        edited = VariantLevel(level_id=self.instance.level_id, **self.cleaned_data).rules()
        saved = site_rules(self.instance.variant)
        return tuple(edited if level.name == edited.name else level for level in saved)

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            trial = trial_of(self.instance.level_id, self.rules(), self.instance.variant)
            if trial.refusal:
                raise forms.ValidationError(why_refused(trial.refusal, self.instance.level_id))
        return self.cleaned_data

    def is_valid(self) -> bool:
        """The admin saves a valid form, and shows any other again, as a preview needs."""
        return super().is_valid() and "_preview" not in self.data


def why_refused(error: ImpossibleRules, edited: str) -> str:
    refusal = gettext("No puzzle meets the rules of the level %(level)s: %(reason)s.")
    refusal %= {"level": level_word(error.level), "reason": explain(error.cause, error.details)}
    if error.level == edited:
        return refusal
    return gettext("These rules would break another level. %(refusal)s") % {"refusal": refusal}


class RulesChanged(Exception):
    """Takes a save back, since it rested on this level's earlier rules."""

    def __init__(self, level: VariantLevel) -> None:
        values = {name: getattr(level, name) for name in LevelForm.Meta.fields}
        empty = gettext("empty")
        values["tier"] = f"“{TIERS[Tier(level.tier)]}”"
        values["symmetry"] = level.get_symmetry_display()
        rules = in_turn(
            f"{label_for_field(name, VariantLevel)} {empty if value is None else value}"
            for name, value in values.items()
        )
        name = gettext("the level %(level)s") % {"level": level_word(level.level_id)}
        super().__init__(what_happened(level, name, gettext("set to %(rules)s") % {"rules": rules}))


@admin.register(VariantLevel)
class VariantLevelAdmin(DecidingAdmin):
    form = LevelForm
    fieldsets = FIELDSETS
    watched_fields = LevelForm.Meta.fields
    list_display = ("kind", *LevelForm.Meta.fields, "edited")
    list_filter = ("variant",)
    ordering = (VARIANT_ORDER.asc(), "level")
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None
    change_form_template = "curation/level.html"
    change_list_template = "curation/levels.html"

    @admin.display(description=_("level"))
    def kind(self, level: VariantLevel) -> str:
        return str(level)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.moves_view)
        return [path("moves/", view, name="games_variantlevel_moves"), *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        VariantLevel.objects.fill_in()
        variants = Variant if self.has_change_permission(request) else ()
        context = {
            "title": _("Level rules"),
            "dues": ((variant, pending(variant.value)) for variant in variants),
        }
        return super().changelist_view(request, context)

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        VariantLevel.objects.fill_in()
        level = self.get_object(request, object_id)
        if not (level and request.method == "POST" and self.has_change_permission(request)):
            return super().change_view(request, object_id, form_url)
        # The new rules are tried beside the other levels' rules, so the save rests on those too.
        vars(request)["rules_tried_with"] = Snapshot.of(_levels_beside(level))
        # A form that comes back still rests on what its first page showed.
        shown = {"shown": request.POST.get("shown") or Snapshot.of([level]).token}
        context = self._preview(request, level)
        try:
            response = super().change_view(request, object_id, form_url, context | shown)
        except RulesChanged as change:
            advice = gettext("Your values are below. Save to use them.")
            say_nothing_changed(request, f"{change} {advice}")
            _preview_only(request)
            context["shown"] = Snapshot.of(VariantLevel.objects.filter(pk=level.pk)).token
            return super().change_view(request, object_id, form_url, context)
        if not isinstance(response, HttpResponseRedirect):
            return response
        if "retire" in request.POST and (ids := context["preview"].outdated):
            RETIRE_GAMES.start(user_id=request.user.pk, game_ids=ids)
            messages.success(request, RETIRE.done(len(ids)))
        return move_misplaced(request, level.variant, 0, response)

    def save_model(self, request: HttpRequest, obj: VariantLevel, form: Any, change: bool) -> None:
        pages = (Snapshot.sent_with(request), vars(request)["rules_tried_with"])
        for level in _levels_beside(obj).select_for_update(no_key=True):
            if any(shown.changed_fields(level) for shown in pages):
                raise RulesChanged(level)
        before = site_rules(obj.variant)
        super().save_model(request, obj, form, change)
        keep_change(obj.variant, before, site_rules(obj.variant))

    def response_change(self, request: HttpRequest, obj: VariantLevel) -> HttpResponse:
        if vars(request)["rules_tried_with"].changed_fields(obj):
            return super().response_change(request, obj)
        if "retire" not in request.POST:
            same = gettext("these are the rules of %(level)s already.")
            say_nothing_changed(request, same % {"level": level_word(obj.level_id)})
        return redirect(LIST)

    def _preview(self, request: HttpRequest, level: VariantLevel) -> dict[str, Any]:
        """Runs before the admin's transaction, which must not wait for the generator."""
        form: Any = self.get_form(request, level, change=True)(request.POST, instance=level)
        if form.errors:
            return {}
        shown = preview(level.level_id, form.rules(), level.variant)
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
        variant = request.POST.get("variant", "")
        if not variant:
            # The list offers to carry on.
            return redirect(LIST)
        if variant not in Variant.values:
            raise BadRequest
        return move_misplaced(request, variant, carried_number(request, "done"), redirect(LIST))


def move_misplaced(
    request: HttpRequest, variant: str, so_far: int, then: HttpResponse
) -> HttpResponse:
    """One step. While games are left, the reply is a page that asks for the next."""
    try:
        done = so_far + advance(curator_of(request), variant)
    except OperationalError:
        messages.error(request, counted(_STOPPED, so_far, cause=BUSY))
        return then
    if waiting := games_waiting(variant):
        title, carried = gettext("Moving games"), [("done", done), ("variant", variant)]
        template = "curation/level_moves.html"
        return progress_page(request, title, done, done + waiting, carried, template)
    if done:
        messages.success(request, counted(_MOVED, done))
    return then


def _levels_beside(level: VariantLevel) -> QuerySet[VariantLevel]:
    return VariantLevel.objects.filter(variant=level.variant).order_by("pk")


def _preview_only(request: HttpRequest) -> None:
    data = request.POST.copy()
    data["_preview"] = ""
    request.POST = data  # type: ignore[assignment]
