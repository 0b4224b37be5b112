"""The pages for looking after a club. What cannot be undone is asked about first."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.players import current_player
from clubs import membership, owning
from clubs.access import find_member, members_of, own_membership, own_ownership, require_owner
from clubs.pinning import game_as_asked, recent_attempts
from clubs.views.following import form_page, render_form
from core.links import public_link
from core.qr import qr_svg
from core.refusals import Invalid, Refusal
from games.variants import find_variant, levels_of


@form_page
@never_cache
def members(request: HttpRequest, code: str) -> HttpResponse:
    """A POST renames the club."""
    viewer, refusal = own_membership(current_player(request), code), None
    if request.method == "POST":
        try:
            owning.rename(require_owner(viewer), request.POST.get("name", ""))
        except Invalid as error:
            refusal = error
        else:
            messages.success(request, _("The club has been renamed."))
            return redirect("club_members", code)
    context: dict[str, object] = {"viewer": viewer, "members": list(members_of(viewer.club))}
    if viewer.is_owner:
        link = public_link(request, viewer.club.invitation_path)
        context |= {"link": link, "qr": qr_svg(link.url, _("QR code of the invitation"))}
    return render_form(request, "clubs/members.html", context, refusal)


@form_page
@never_cache
def pin(request: HttpRequest, code: str) -> HttpResponse:
    owner, refusal = own_ownership(current_player(request), code), None
    if request.method == "POST":
        try:
            game = game_as_asked(owner.player, request.POST.dict())
        except Refusal as error:
            refusal = error
        else:
            owning.pin(owner, game)
            messages.success(request, _("The game has been pinned."))
            return redirect(owner.club)
    variant = find_variant(request.GET.get("variant"))
    context = {
        "viewer": owner,
        "variant": variant,
        "levels": levels_of(variant),
        "recent": recent_attempts(owner.player),
    }
    return render_form(request, "clubs/pin.html", context, refusal)


@require_POST
def unpin(request: HttpRequest, code: str) -> HttpResponse:
    owning.pin(own_ownership(current_player(request), code), None)
    messages.success(request, _("The game has been unpinned."))
    return redirect("club", code)


@form_page
@never_cache
def renew(request: HttpRequest, code: str) -> HttpResponse:
    owner = own_ownership(current_player(request), code)
    if request.method != "POST":
        return render(request, "clubs/ask/renew.html", {"viewer": owner})
    owning.renew_invitation(owner)
    messages.success(request, _("This is the new link. The old one no longer works."))
    return redirect("club_members", code)


@form_page
@never_cache
def remove(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    owner = own_ownership(current_player(request), code)
    if pk == owner.pk:
        return redirect("club_leave", code)
    if request.method != "POST":
        context = {"viewer": owner, "member": find_member(owner.club, pk)}
        return render(request, "clubs/ask/remove.html", context)
    membership.remove_member(owner, pk)
    messages.success(request, _("The member has been removed."))
    return redirect("club_members", code)


@form_page
@never_cache
def hand_over(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    owner = own_ownership(current_player(request), code)
    if request.method != "POST":
        context = {"viewer": owner, "member": find_member(owner.club, pk)}
        return render(request, "clubs/ask/hand_over.html", context)
    membership.hand_over(owner, pk)
    messages.success(request, _("The club has been handed over."))
    return redirect("club_members", code)


@form_page
@never_cache
def leave(request: HttpRequest, code: str) -> HttpResponse:
    viewer = own_membership(current_player(request), code)
    if request.method != "POST":
        heir = members_of(viewer.club).exclude(pk=viewer.pk).first()
        return render(request, "clubs/ask/leave.html", {"viewer": viewer, "heir": heir})
    membership.leave(viewer)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@form_page
@never_cache
def delete(request: HttpRequest, code: str) -> HttpResponse:
    owner = own_ownership(current_player(request), code)
    if request.method != "POST":
        return render(request, "clubs/ask/delete.html", {"viewer": owner})
    owning.delete_club(owner)
    messages.success(request, _("The club has been deleted."))
    return redirect("clubs")
