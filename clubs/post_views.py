"""The forms that post a puzzle to a club, take it down, and react to a solve."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.players import current_player
from clubs import posts
from clubs.access import own_membership
from clubs.models import Reaction
from clubs.views import RECENT_GAMES, form_page, render_form
from core.refusals import Invalid, Refusal
from games.lookup import read_code
from solves.play.access import recent_attempts


@form_page
@never_cache
def post(request: HttpRequest, code: str) -> HttpResponse:
    viewer, refusal = posts.require_club(own_membership(current_player(request), code)), None
    if request.method == "POST":
        try:
            posts.post_link(viewer, request.POST.get("game", ""))
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, _("The puzzle is posted for today."))
            return redirect(viewer.club)
    context = {
        "viewer": viewer,
        "recent": recent_attempts(viewer.player, RECENT_GAMES),
        "most": posts.MAX_POSTS_A_DAY,
    }
    return render_form(request, "clubs/post.html", context, refusal)


@require_POST
def take_down(request: HttpRequest, code: str) -> HttpResponse:
    viewer = own_membership(current_player(request), code)
    posts.take_down(viewer, request.POST.get("game", ""))
    messages.success(request, _("The post is taken down."))
    return redirect(viewer.club)


@require_POST
def react(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    viewer, kind = own_membership(current_player(request), code), request.POST.get("kind", "")
    if kind and kind not in Reaction.Kind.values:
        raise Invalid("kind", _("There is no such reaction."))
    posts.react(viewer, pk, kind)
    game = read_code(request.POST.get("game", ""))
    return redirect(f"{viewer.club.get_absolute_url()}#puzzle-{game}")
