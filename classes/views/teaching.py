"""A teacher's pages: making a class, its pupils and their cards, and each pupil's record."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, require_player
from classes import pupils, records
from classes.access import find_pupil, own_teaching
from classes.cards import card_link
from classes.names import lines_in, read_names
from clubs.membership import require_may_teach
from clubs.models import Club, Membership
from clubs.views import form_page, render_form
from core.links import public_link, qr_svg
from core.once import done_once
from core.refusals import Invalid, Refusal

GAMES_SHOWN = 20


class CheckTheNames(Refusal):
    status = 200
    detail = _(
        "These are the names that we found, one on each line. "
        "Check them, and press the button again."
    )

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = "\n".join(names)


def _names_sent(request: HttpRequest) -> list[str]:
    """Whatever was not one name on each line goes back first, so no guess makes an account."""
    text = request.POST.get("names", "")
    names = read_names(text)
    if names and names != [" ".join(line.split()) for line in lines_in(text)]:
        raise CheckTheNames(names)
    return names


@form_page
@never_cache
@login_required
def new_class(request: HttpRequest) -> HttpResponse:
    player, refusal = require_player(request), None
    require_may_teach(player)
    if request.method == "POST":
        try:
            names = _names_sent(request)
            teacher, cards = pupils.create_class(
                request, player, request.POST.get("name", ""), names
            )
        except Refusal as error:
            refusal = error
        else:
            return _show_cards(request, teacher, cards)
    context = {"most": pupils.MAX_PUPILS, "refusal": refusal}
    return render_form(request, "classes/new.html", context, refusal)


def _show_cards(
    request: HttpRequest, teacher: Membership, cards: list[pupils.Issued]
) -> HttpResponse:
    """The codes are stored nowhere, so this page cannot be shown again."""
    label = str(_("QR code that logs this pupil in"))
    context = {
        "viewer": teacher,
        "cards": [(one, qr_svg(card_link(request, one.code).url, label)) for one in cards],
        "link": public_link(request, reverse("pupil_login")),
    }
    notice = _("Cards are shown only once. If you have not printed them, make new ones here.")
    url = reverse("class_pupils", args=[teacher.club.code])
    return done_once(render(request, "classes/cards.html", context), url=url, notice=str(notice))


@form_page
@never_cache
def pupil_list(request: HttpRequest, code: str) -> HttpResponse:
    """A POST adds pupils."""
    teacher, refusal = own_teaching(current_player(request), code), None
    if request.method == "POST":
        try:
            cards = pupils.add_pupils(request, teacher, _names_sent(request))
        except Refusal as error:
            refusal = error
        else:
            return _show_cards(request, teacher, cards)
    members = records.by_name(teacher.club)
    totals = records.totals_of(members)
    context = {
        "viewer": teacher,
        "pupils": [(pupil, totals.get(pupil.player_id)) for pupil in members],
        "most": pupils.MAX_PUPILS,
        "refusal": refusal,
    }
    return render_form(request, "classes/pupils.html", context, refusal)


@require_POST
def show_times(request: HttpRequest, code: str) -> HttpResponse:
    club = own_teaching(current_player(request), code).club
    Club.objects.filter(pk=club.pk).update(times_shown=request.POST.get("shown") == "yes")
    messages.success(request, _("Your choice is saved."))
    return redirect("class_pupils", code)


@form_page
@never_cache
def new_cards(request: HttpRequest, code: str) -> HttpResponse:
    """For the pupils who are ticked. With `pupil` in the address, only that one is offered."""
    teacher = own_teaching(current_player(request), code)
    members, refusal = records.by_name(teacher.club), None
    if request.method == "POST":
        ticked = [one.pk for one in members if str(one.pk) in request.POST.getlist("pupil")]
        if ticked:
            return _show_cards(request, teacher, pupils.renew_cards(teacher, ticked))
        refusal = Invalid("pupil", _("Tick at least one pupil who is still in the class."))
    asked = [one for one in members if str(one.pk) == request.GET.get("pupil")]
    context = {"viewer": teacher, "pupils": asked or members}
    return render_form(request, "classes/new_cards.html", context, refusal)


@form_page
@never_cache
def one_pupil(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """A POST renames them."""
    teacher, refusal = own_teaching(current_player(request), code), None
    pupil = find_pupil(teacher, pk)
    if request.method == "POST":
        try:
            pupils.rename_pupil(teacher, pk, request.POST.get("name", ""))
        except Invalid as error:
            refusal = error
        else:
            messages.success(request, _("The pupil is renamed."))
            return redirect("class_pupil", code, pk)
    games = records.games_played(pupil.player)
    context = {
        "viewer": teacher,
        "pupil": pupil,
        "weeks": records.weeks_of(games),
        "techniques": records.techniques_of(games),
        "is_incomplete": any(game.techniques is None for game in games),
        "games": games[:GAMES_SHOWN],
    }
    return render_form(request, "classes/pupil.html", context, refusal)


@form_page
@never_cache
def delete_pupil(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    teacher = own_teaching(current_player(request), code)
    if request.method != "POST":
        context = {"viewer": teacher, "member": find_pupil(teacher, pk)}
        return render(request, "clubs/ask/remove.html", context)
    pupils.delete_pupil(teacher, pk)
    messages.success(request, _("The pupil is deleted."))
    return redirect("class_pupils", code)


@require_POST
def export_pupil(request: HttpRequest, code: str, pk: int) -> StreamingHttpResponse:
    teacher = own_teaching(current_player(request), code)
    return records.export_pupil(teacher.player, find_pupil(teacher, pk).player)


@require_safe
def spreadsheet(request: HttpRequest, code: str) -> StreamingHttpResponse:
    return records.spreadsheet(own_teaching(current_player(request), code).club)
