"""A player's times and history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import Player, User
from accounts.players import current_player
from core.paging import page_number, take_page
from core.refusals import NotFound
from solves.models import Attempt
from solves.statistics import figures_by_level


class UnknownPlayer(NotFound):
    code = "unknown_player"
    detail = _("There is no player with this name.")


def find_player(username: str) -> Player:
    user = User.objects.named(username).filter(is_active=True).select_related("player").first()
    if user is None:
        raise UnknownPlayer
    return user.player


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _show(request, find_player(username))


@require_safe
def own_profile(request: HttpRequest) -> HttpResponse:
    """Guests have progress too, but no name to put in an address."""
    player = current_player(request)
    if player and player.user:
        return redirect("profile", player.user.username)
    return _show(request, player) if player else render(request, "site/no_progress.html")


def _show(request: HttpRequest, owner: Player) -> HttpResponse:
    history = Attempt.objects.over().filter(player=owner).select_related("game")
    is_mine = owner == current_player(request)
    context = {
        "owner": owner,
        "is_mine": is_mine,
        "current_section": "/me/" if is_mine else None,
        "figures": figures_by_level(owner).values(),
        "history": take_page(history.order_by("-finished_at", "-pk"), page_number(request)),
    }
    return render(request, "site/profile.html", context)
