"""A player's contests, and a contest's page, whose forms come back to the same address."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player, ensure_player
from contests.access import find_contest
from contests.describing import describe
from contests.forms import JoinForm
from contests.hosting import end, start
from contests.joining import check_door, join, join_key, leave, remove, unclaimed, watch
from contests.lists import own_contests
from contests.making import rematch
from contests.models import Contest, State
from contests.refusals import NotHost, NotJoined, UnknownEntrant
from contests.views.showing import invitation_to, page_of, question_for
from core.refusals import Invalid, Refusal

HOSTS_ACTIONS = ("start", "end", "remove", "watch")
PLAYERS_ACTIONS = ("leave", "rematch")


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return render(request, "contests/index.html", {"contests": player and own_contests(player)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def contest(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    found = find_contest(code, player)
    form = JoinForm(request.POST if request.POST.get("do") == "join" else None, player)
    # The big screen shows what a spectator sees, and stays when its owner's game begins.
    is_screen = "screen" in request.GET
    view = "?screen" if is_screen else ""
    status, problem = 200, ""
    if request.method == "POST":
        try:
            following = _join(request, found, form) if form.is_bound else _act(request, found)
        except Refusal as refusal:
            status, problem = refusal.status, getattr(refusal, "reason", str(refusal))
            if form.is_bound and isinstance(refusal, Invalid):
                problem = ""
                if not form.errors:
                    form.refuse(refusal)
        else:
            return redirect(following.get_absolute_url() + view)
    news = describe(found, current_player(request), request)
    if request.method != "POST" and (question := question_for(request, news)):
        question |= {"contest": found, "back": found.get_absolute_url() + view}
        return render(request, "contests/ask.html", question)
    if player is None and (lost := unclaimed(found, join_key(request))):
        form.fields["nickname"].initial = lost.nickname
    context = page_of(news, is_screen=is_screen) | invitation_to(request, found)
    context |= {"contest": found, "form": form, "problem": problem}
    return render(request, "contests/contest.html", context, status=status)


def _join(request: HttpRequest, found: Contest, form: JoinForm) -> Contest:
    if not form.is_valid():
        raise Invalid("nickname", form.errors["nickname"].as_text())
    nickname = form.cleaned_data.get("nickname", "")
    # Checked first, so that a refusal makes no guest.
    check_door(current_player(request), found, nickname, join_key(request))
    join(ensure_player(request), found, nickname, join_key(request))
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
            if "unstarted" in request.POST and found.state(timezone.now()) == State.PLAYING:
                raise Invalid("do", _("The contest has started since, so it was not called off."))
            end(player, found)
        case "watch":
            watch(player, found)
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
