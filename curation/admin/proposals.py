"""The preview of a whole set of rules (advice, earlier rules or the defaults), and saving it."""

from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext

from core.stale_forms import say_nothing_changed
from curation.admin.base import admin_page, curator_of
from curation.admin.levels import move_misplaced, why_refused
from curation.advice import advise
from curation.changes import RETIRE
from curation.dashboard import dashboard
from curation.level_words import differences, step_sentence
from curation.models import RuleChange
from curation.rule_history import Rules, as_json, from_json
from curation.rules import RETIRE_GAMES, outdated_by, preview_all, replace_rules
from games.engine.errors import ImpossibleRules
from games.engine.levels import RULES_OF
from games.models import Variant
from games.stock import site_rules
from games.variants import asked_variant


def proposal_view(request: HttpRequest) -> HttpResponse:
    """`?rules=` is `advice`, `defaults`, or the number of the change to go back before."""
    if not request.user.has_perm("games.change_variantlevel"):
        raise PermissionDenied
    if request.method == "POST":
        return _save(request)
    variant, asked = asked_variant(request).value, request.GET.get("rules", "")
    now = site_rules(variant)
    if asked == "advice":
        return _advice(request, variant, now)
    if asked == "defaults":
        return _preview(request, gettext("The default rules"), variant, now, RULES_OF[variant])
    earlier = from_json(find_change(variant, asked).before)
    return _preview(request, gettext("Earlier rules"), variant, now, earlier)


def find_change(variant: str, number: str) -> RuleChange:
    if not (number.isdecimal() and len(number) < 19):
        raise Http404
    return get_object_or_404(RuleChange, variant=variant, pk=number)


def _advice(request: HttpRequest, variant: str, now: Rules) -> HttpResponse:
    figures = dashboard(variant)
    wrong = next((step for step in figures.steps if step.is_wrong), None)
    if wrong is None:
        messages.info(request, gettext("No step is wrong now, so there is nothing to mend."))
        return _back(variant)
    advice = advise(figures.steps, figures.scores, now, variant)
    if advice is None:
        cannot = gettext(
            "The site found no rules that the generator can meet and that put every step right. "
            "You can try other blanks, scores or techniques here, and preview them."
        )
        messages.warning(request, step_sentence(wrong))
        messages.warning(request, cannot)
        return redirect("admin:games_variantlevel_change", f"{variant}-{wrong.upper}")
    predicted = list(zip(figures.steps, advice.ratios, strict=True))
    return _preview(request, gettext("Advice"), variant, now, advice.rules, predicted=predicted)


def _preview(
    request: HttpRequest, title: str, variant: str, now: Rules, rules: Rules, **more: Any
) -> HttpResponse:
    if rules == now:
        messages.info(request, gettext("These are the rules already."))
        return _back(variant)
    try:
        preview = preview_all(rules, variant)
    except ImpossibleRules as error:
        messages.error(request, why_refused(error, error.level))
        return _back(variant)
    # Signed, so that a save needs no second trial, and stores just what was shown.
    proposal = signing.dumps([variant, as_json(now), as_json(rules)], salt=__name__, compress=True)
    context = {"variant": variant, "preview": preview, "changes": differences(now, rules), **more}
    return admin_page(
        request,
        "curation/proposal.html",
        f"{title} · {Variant(variant).label}",
        proposal=proposal,
        **context,
    )


def _save(request: HttpRequest) -> HttpResponse:
    try:
        variant, before, after = signing.loads(request.POST.get("proposal", ""), salt=__name__)
    except signing.BadSignature:
        say_nothing_changed(request, gettext("that preview is no longer valid. Open it again."))
        return _back(asked_variant(request))
    rules = from_json(after)
    outdated = outdated_by(rules, variant) if "retire" in request.POST else []
    if not replace_rules(curator_of(request), variant, from_json(before), rules):
        say_nothing_changed(request, gettext("the rules have changed since that preview."))
        return _back(variant)
    messages.success(request, gettext("The rules are saved."))
    if outdated:
        RETIRE_GAMES.start(user_id=request.user.pk, game_ids=outdated)
        messages.success(request, RETIRE.done(len(outdated)))
    return move_misplaced(request, variant, 0, _back(variant))


def _back(variant: str) -> HttpResponse:
    return redirect(reverse("admin:games_level_changelist", query={"variant": variant}))
