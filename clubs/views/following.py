"""The pages for finding, joining and following a club."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player, require_player
from clubs import access
from clubs.membership import create_club, join
from clubs.models import MAX_CLUBS, MAX_MEMBERS, MAX_NAME_LENGTH
from clubs.progress import pinned_for
from clubs.tables import WEEK, today_table, week_table
from core.refusals import Invalid, Refusal
from games.dailies import first_day
from leaderboards.query import day_of
from solves.models import Seen

LIMITS = {"name": MAX_NAME_LENGTH, "members": MAX_MEMBERS, "clubs": MAX_CLUBS}
form_page = require_http_methods(["GET", "HEAD", "POST"])


def render_form(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    """A refused form comes back with its cause, and with what was typed."""
    error = refusal.reason if isinstance(refusal, Invalid) else str(refusal or "")
    context = {**context, "error": error, "limits": LIMITS}
    return render(request, template, context, status=refusal.status if refusal else 200)


@form_page
@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    player, refusal = current_player(request), None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            owner = create_club(require_player(request), request.POST.get("name", ""))
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, _("The club is made. Invite people with its link."))
            return redirect("club_members", owner.club.code)
    context = {"memberships": access.memberships_of(player) if player else ()}
    return render_form(request, "clubs/index.html", context, refusal)


@form_page
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    club, player = access.invited_to(token), current_player(request)
    if player and club.memberships.filter(player=player).exists():
        return redirect(club)
    if request.method != "POST":
        return render(request, "clubs/invitation.html", {"name": club.name})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    join(require_player(request), token)
    messages.success(request, _("You have joined the club."))
    return redirect(club)


@require_safe
@never_cache
def today(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.own_membership(current_player(request), code)
    members = list(access.members_of(viewer.club))
    pinned = pinned_for(viewer, members)
    context = {
        "viewer": viewer,
        "today": today_table(members),
        "pinned": pinned,
        "seen": pinned and Seen.objects.filter(player=viewer.player, game=pinned.game).exists(),
    }
    return render(request, "clubs/today.html", context)


@require_safe
@never_cache
def week(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.own_membership(current_player(request), code)
    table = week_table(list(access.members_of(viewer.club)), day_of(request))
    context = {
        "viewer": viewer,
        "week": table,
        "earlier": (table.first - WEEK).isoformat() if table.first > first_day() else None,
        "later": (table.first + WEEK).isoformat() if table.last < timezone.localdate() else None,
    }
    return render(request, "clubs/week.html", context)
