"""The pages for a player's own data."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.players import current_player, require_player
from clubs.succession import ClubsChanged, successions
from core.refusals import Invalid, TooManyRequests
from progress.own_data.delete import confirm_password, delete_caller, forget_session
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


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("own_profile")
    if request.method != "POST":
        return _ask(request, player)
    try:
        confirm_password(request, player, request.POST.get("password", ""))
        delete_caller(request, player, _ending(request), _shown(request))
    except (Invalid, TooManyRequests) as refusal:
        error = refusal.reason if isinstance(refusal, Invalid) else str(refusal)
        return _ask(request, player, refusal.status, error=error)
    except ClubsChanged as refusal:
        return _ask(request, player, refusal.status, changed=str(refusal))
    forget_session(request, player)
    news = _("Your games are deleted.") if player.is_guest else _("Your account is deleted.")
    messages.success(request, news)
    return redirect("home")


def _ask(request: HttpRequest, player: Player, status: int = 200, **errors: str) -> HttpResponse:
    clubs = [] if player.is_guest else successions(player)
    context = {"clubs": clubs, "ending": _ending(request), **errors}
    return render(request, "progress/delete.html", context, status=status)


def _ending(request: HttpRequest) -> list[str]:
    return request.POST.getlist("delete_clubs")


def _shown(request: HttpRequest) -> list[str] | None:
    """None for a program that posts only the password, and was shown no page."""
    return request.POST.getlist("shown") if "clubs_listed" in request.POST else None
