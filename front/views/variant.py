"""A variant's own page: its rule, and one tap to a game of each of its levels."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from front.level_buttons import level_buttons, open_attempts
from games.models import Variant
from games.variants import RULES, find_variant


@require_safe
@never_cache
def variant_page(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = find_variant(variant)
    if chosen == Variant.CLASSIC:
        return redirect("home")
    player = current_player(request)
    context = {
        "variant": chosen,
        "title": _("%(variant)s Sudoku") % {"variant": chosen.label},
        "rule": RULES[chosen],
        "levels": level_buttons(player, open_attempts(player), chosen),
    }
    return render(request, "front/variants/page.html", context)
