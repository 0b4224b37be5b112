"""The pages for joining, following and managing a club. What cannot be undone is asked first."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import current_player, require_player
from clubs import access, managing, membership
from clubs.assignments import work_of
from clubs.models import MAX_MEMBERS, MAX_NAME_LENGTH, MAX_TEACHERS
from clubs.tables import WEEK, pinned_for, week_table
from clubs.today import MAX_PUZZLES, puzzles_of_today
from core.links import public_link, qr_svg
from core.refusals import Invalid, Refusal
from games.dailies import first_day
from games.variants import find_variant, levels_of
from leaderboards.keys import day_of
from solves.play.access import recent_attempts

RECENT_GAMES = 8

LIMITS = {"name": MAX_NAME_LENGTH, "members": MAX_MEMBERS}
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
            owner = membership.create_club(require_player(request), request.POST.get("name", ""))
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
        return render(request, "clubs/invitation.html", {"name": club.name, "club": club})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    membership.join(require_player(request), token)
    messages.success(request, _("You have joined the club."))
    return redirect(club)


@require_safe
@never_cache
def today(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.own_membership(current_player(request), code)
    members = access.members_compared_by(viewer)
    work = [] if viewer.is_teacher else work_of(viewer.player, [viewer.club])
    context = {
        "viewer": viewer,
        "puzzles": puzzles_of_today(viewer, members),
        "most": MAX_PUZZLES,
        "pinned": pinned_for(viewer, members) if viewer.is_leader else None,
        "work": [one for one in work if one.assignment.collection],
    }
    return render(request, "clubs/today.html", context)


@require_safe
@never_cache
def week(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.own_membership(current_player(request), code)
    table = week_table(access.members_compared_by(viewer), day_of(request))
    context = {
        "viewer": viewer,
        "week": table,
        "earlier": (table.first - WEEK).isoformat() if table.first > first_day() else None,
        "later": (table.first + WEEK).isoformat() if table.last < timezone.localdate() else None,
    }
    return render(request, "clubs/week.html", context)


@form_page
@never_cache
def members(request: HttpRequest, code: str) -> HttpResponse:
    """A POST renames the club."""
    viewer, refusal = access.own_membership(current_player(request), code), None
    if request.method == "POST":
        try:
            managing.rename(access.require_owner(viewer), request.POST.get("name", ""))
        except Invalid as error:
            refusal = error
        else:
            messages.success(request, _("The club has been renamed."))
            return redirect("club_members", code)
    grown_ups = list(access.heirs_of(viewer.club))
    context: dict[str, object] = {"viewer": viewer, "members": grown_ups}
    if viewer.is_owner and not (viewer.club.is_class and len(grown_ups) >= MAX_TEACHERS):
        link = public_link(request, viewer.club.invitation_path)
        context |= {"link": link, "qr": qr_svg(link.url, _("QR code of the invitation"))}
    return render_form(request, "clubs/members.html", context, refusal)


@form_page
@never_cache
def pin(request: HttpRequest, code: str) -> HttpResponse:
    owner, refusal = access.own_leadership(current_player(request), code), None
    if request.method == "POST":
        try:
            game = managing.game_as_asked(owner.player, request.POST.dict())
        except Refusal as error:
            refusal = error
        else:
            managing.pin(owner, game)
            messages.success(request, _("The club has a new puzzle."))
            return redirect(owner.club)
    variant = find_variant(request.GET.get("variant"))
    context = {
        "viewer": owner,
        "variant": variant,
        "levels": levels_of(variant),
        "recent": recent_attempts(owner.player, RECENT_GAMES),
    }
    return render_form(request, "clubs/pin.html", context, refusal)


@require_POST
def unpin(request: HttpRequest, code: str) -> HttpResponse:
    leader = access.own_leadership(current_player(request), code)
    if managing.unpin(leader, request.POST.get("game", "")):
        messages.success(request, _("The pick is undone."))
    else:
        messages.info(request, _("Another puzzle has been picked since. It stays."))
    return redirect("club", code)


@form_page
@never_cache
def renew(request: HttpRequest, code: str) -> HttpResponse:
    owner = access.own_ownership(current_player(request), code)
    if request.method != "POST":
        return render(request, "clubs/ask/renew.html", {"viewer": owner})
    managing.renew_invitation(owner)
    messages.success(request, _("This is the new link. The old one no longer works."))
    return redirect("club_members", code)


@form_page
@never_cache
def remove(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    owner = access.own_ownership(current_player(request), code)
    if pk == owner.pk:
        return redirect("club_leave", code)
    if request.method != "POST":
        context = {"viewer": owner, "member": access.find_member(owner.club, pk)}
        return render(request, "clubs/ask/remove.html", context)
    membership.remove_member(owner, pk)
    messages.success(request, _("The member has been removed."))
    return redirect("club_members", code)


@form_page
@never_cache
def hand_over(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    owner = access.own_ownership(current_player(request), code)
    if request.method != "POST":
        context = {"viewer": owner, "member": access.find_member(owner.club, pk)}
        return render(request, "clubs/ask/hand_over.html", context)
    membership.hand_over(owner, pk)
    messages.success(request, _("The club has been handed over."))
    return redirect("club_members", code)


@form_page
@never_cache
def leave(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.own_membership(current_player(request), code)
    if request.method != "POST":
        heir = access.heirs_of(viewer.club).exclude(pk=viewer.pk).first()
        return render(request, "clubs/ask/leave.html", {"viewer": viewer, "heir": heir})
    membership.leave(viewer)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@form_page
@never_cache
def delete(request: HttpRequest, code: str) -> HttpResponse:
    owner = access.own_ownership(current_player(request), code)
    if request.method != "POST":
        return render(request, "clubs/ask/delete.html", {"viewer": owner})
    managing.delete_club(owner)
    is_class = owner.club.is_class
    news = _("The class has been deleted.") if is_class else _("The club has been deleted.")
    messages.success(request, news)
    return redirect("clubs")
