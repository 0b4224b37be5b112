"""The pages for a player's own data."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, require_player
from core.refusals import Invalid
from progress.own_data.export import csv_download, json_download
from progress.profiles import set_privacy


@require_safe
def download(request: HttpRequest, *, as_csv: bool) -> HttpResponse | StreamingHttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("own_profile")
    return csv_download(player) if as_csv else json_download(player)


@login_required
@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    """Each button sends one choice, so a stale page cannot undo the other."""
    name = "left_leaderboards" if "left_leaderboards" in request.POST else "private"
    choice = request.POST.get(name)
    if choice not in {"yes", "no"}:
        raise Invalid(name, _("Must be “yes” or “no”."))
    set_privacy(require_player(request), **{name: choice == "yes"})
    news = {
        ("private", "yes"): _("Your profile is private."),
        ("private", "no"): _("Your profile is public."),
        ("left_leaderboards", "yes"): _("You have left the leaderboards."),
        ("left_leaderboards", "no"): _("Your choice is saved."),
    }[name, choice]
    messages.success(request, news)
    return redirect("account_settings")
