"""The pages for games on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player
from core.api import InvalidFields
from core.links import public_link
from core.qr import qr_svg
from core.refusals import Forbidden, Invalid
from games.drawing import grid_rows
from games.lookup import find_game
from games.models import LevelName
from solves.models import Seen
from solves.printing import SHEET_SIZES, choose_games, describe_printed
from solves.serializers.printing import PrintSerializer


@require_http_methods(["GET", "HEAD", "POST"])
def print_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        wish = PrintSerializer(data=request.POST.dict())
        if not wish.is_valid():
            raise InvalidFields(wish.errors)
        codes = ",".join(game.code for game in choose_games(request, wish.validated_data))
        return redirect(f"{reverse('sheet')}?games={codes}")
    code = request.GET.get("game")
    context = {"game": code and find_game(code), "levels": LevelName.choices, "sizes": SHEET_SIZES}
    return render(request, "solves/print.html", context)


@require_safe
@never_cache
def sheet(request: HttpRequest) -> HttpResponse:
    codes = request.GET.get("games", "").split(",")
    if len(codes) not in SHEET_SIZES:
        raise Invalid("games", _("A sheet holds 1, 2, 4 or 6 games."))
    games, player = [find_game(code) for code in codes], current_player(request)
    if not player or Seen.objects.filter(player=player, game__in=games).count() < len(set(games)):
        raise Forbidden(_("This sheet is someone else’s. Make your own on the print page."))
    printed = [describe_printed(request, game) for game in games]
    for one in printed:
        one["label"] = LevelName(one["level"]).label
        one["rows"] = grid_rows(one["puzzle"])
        one["qr"] = qr_svg(one["url"], _("QR code for this game’s link"))
    return render(
        request, "solves/sheet.html", {"games": printed, "link": public_link(request, "/")}
    )
