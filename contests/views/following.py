"""A contest's page. Its forms come back to the same address, so a refusal leaves that as it was."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player, ensure_player
from contests.access import find_contest
from contests.describing import describe
from contests.forms import JoinForm
from contests.hosting import end, start
from contests.joining import check_door, join, leave, remove
from contests.making import rematch
from contests.models import Contest
from contests.refusals import NotHost, NotJoined, UnknownEntrant
from contests.views.showing import invitation_to, page_of
from core.refusals import Invalid, Refusal

HOSTS_ACTIONS = ("start", "end", "remove")
PLAYERS_ACTIONS = ("leave", "rematch")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def contest(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    found = find_contest(code, player)
    form = JoinForm(request.POST if request.POST.get("do") == "join" else None, player)
    # The big screen shows what a spectator sees, and stays when its owner's game begins.
    is_screen = "screen" in request.GET
    status, problem = 200, ""
    if request.method == "POST":
        try:
            following = _join(request, found, form) if form.is_bound else _act(request, found)
        except Refusal as refusal:
            status, problem = refusal.status, str(refusal)
            if form.is_bound and isinstance(refusal, Invalid):
                problem = ""
                if not form.errors:
                    form.refuse(refusal)
        else:
            return redirect(following.get_absolute_url() + ("?screen" if is_screen else ""))
    news = describe(found, current_player(request), request)
    context = page_of(news, is_screen=is_screen) | invitation_to(request, found)
    context |= {"contest": found, "form": form, "problem": problem}
    return render(request, "contests/contest.html", context, status=status)


def _join(request: HttpRequest, found: Contest, form: JoinForm) -> Contest:
    if not form.is_valid():
        raise Invalid("nickname", form.errors["nickname"].as_text())
    nickname = form.cleaned_data.get("nickname", "")
    # Checked first, so that a refusal makes no guest.
    check_door(current_player(request), found, nickname)
    join(ensure_player(request), found, nickname)
    return found


def _act(request: HttpRequest, found: Contest) -> Contest:
    """Does what a button asks, and gives the contest to show next."""
    action, player = request.POST.get("do", ""), current_player(request)
    if action not in HOSTS_ACTIONS + PLAYERS_ACTIONS:
        names = ", ".join(("join", *HOSTS_ACTIONS, *PLAYERS_ACTIONS))
        raise Invalid("do", _("Must be one of: %(names)s."), names=names)
    if player is None:
        raise NotHost if action in HOSTS_ACTIONS else NotJoined
    match action:
        case "start":
            start(player, found)
        case "end":
            end(player, found)
        case "remove":
            remove(player, found, _chosen_entrant(request))
            messages.success(request, _("The player was removed."))
        case "leave":
            leave(player, found)
            messages.success(request, _("You have left the contest."))
        case "rematch":
            return rematch(player, found)
    return found


def _chosen_entrant(request: HttpRequest) -> int:
    try:
        return int(request.POST.get("entrant", ""))
    except ValueError:
        raise UnknownEntrant from None
