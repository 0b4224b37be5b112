"""The pages for making and following a contest. `js/contest/` keeps what they show current."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player, ensure_player
from clubs.access import own_leadership
from clubs.models import Club
from contests.access import find_contest
from contests.forms import ContestForm, JoinForm
from contests.history import own_contests
from contests.hosting import end, start
from contests.joining import (
    check_door,
    clean_nickname,
    join,
    join_key,
    leave,
    remove,
    unclaimed,
    watch,
)
from contests.making import check_plan, make, rematch
from contests.models import COUNTDOWN, Contest, State
from contests.polling import describe
from contests.refusals import NotHost, NotJoined, UnknownEntrant
from core.links import public_link, qr_svg
from core.refusals import Invalid, Refusal
from games.models import LevelName, Variant
from games.variants import RULES, levels_of

PODIUM_STEPS = 3

News = dict[str, Any]

HOSTS_ACTIONS = ("start", "end", "remove", "watch")
PLAYERS_ACTIONS = ("leave", "rematch")


def page_of(news: News, *, is_screen: bool) -> dict[str, Any]:
    words = _words()
    rows = [
        row | {"result": _result(row, news, words), "place": _place(row)}
        for row in news["standings"]
    ]
    winners = [row for row in rows if row["points"]]
    starts_ms = news["starts_at_ms"]
    next_ms = news["ends_at_ms"] if news["state"] == State.PLAYING else starts_ms
    return {
        "news": news,
        "facts": _facts(news, is_screen),
        "rows": rows,
        "own_standing": _own_standing(rows, news, words),
        "leaders": _leaders(news),
        "podium": [*winners, *[None] * PODIUM_STEPS][:PODIUM_STEPS],
        "starts_at": starts_ms and datetime.fromtimestamp(starts_ms / 1000, UTC),
        "left_ms": next_ms and max(0, next_ms - news["now_ms"]),
        "setup": {
            "news": news,
            "words": words,
            "isScreen": is_screen,
            "countdownMs": COUNTDOWN.total_seconds() * 1000,
        },
    }


def invitation_to(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    link = public_link(request, contest.get_absolute_url())
    # The language is in the address, because a chat app fetches the picture without cookies.
    picture = f"{reverse('contest_picture', args=[contest.code])}?lang={get_language()}"
    return {
        "link": link,
        "kind": contest.label,
        "rule": "" if contest.variant == Variant.CLASSIC else RULES[Variant(contest.variant)],
        "line": _("Join a live Sudoku contest: %(kind)s") % {"kind": contest.label},
        "qr": qr_svg(link.url, _("QR code of the contest’s link")),
        "picture_url": public_link(request, picture).url,
    }


def question_for(request: HttpRequest, news: News) -> dict[str, Any] | None:
    """What to ask first. None if a stale page asked what no longer applies."""
    asked = request.GET.get("ask")
    if asked == "end" and news["can_end"]:
        return {"action": "end", "has_begun": news["state"] == State.PLAYING}
    if asked == "leave" and _is_owner(news) and news["state"] == State.LOBBY:
        return {"action": "leave"}
    if asked == "remove" and _is_owner(news) and news["state"] != State.OVER:
        for row in news["standings"]:
            if str(row["id"]) == request.GET.get("entrant"):
                return {"action": "remove", "row": row}
    return None


def _is_owner(news: News) -> bool:
    """The host in person, and not a stand-in."""
    return bool(news["is_host"] and not news["host_away"])


def _leaders(news: News) -> str:
    most = max((total["points"] for total in news["series"]), default=0)
    return " · ".join(total["name"] for total in news["series"] if total["points"] == most > 0)


def _facts(news: News, is_screen: bool) -> set[str]:
    """What the template's conditions can ask about. `facts.js` has the same list."""
    rows = news["standings"]
    own = next((row for row in rows if row["id"] == news["me"]), None)
    facts = {
        news["state"]: True,
        "screen": is_screen,
        "joined": own,
        "racing": own and news["state"] != State.OVER and own["status"] in {"waiting", "playing"},
        "opened": news["attempt"],
        "host": news["is_host"],
        "owner": _is_owner(news),
        "watching": news["watching"],
        "attending": own or news["watching"],
        "ender": news["can_end"],
        "series": news["series"],
        "leader": _leaders(news),
        "starter": news["can_start"],
        "removed": news["removed"],
        "planned": news["starts_at_ms"],
        "cancelled": news["cancelled"],
        "rematch": news["rematch"],
        "full": len(rows) >= news["max_players"],
        "company": len(rows) > bool(own),
    }
    return {name for name, holds in facts.items() if holds}


def _words() -> dict[str, str]:
    return {
        "filled": _("{count} of {total}"),
        "right": _("{count} right"),
        "place": _("#{place} of {players}"),
        "waiting": _("Not started"),
        "given_up": _("Gave up"),
        "solved": _("Solved"),
        "unranked": _("Unranked"),
    }


def _own_standing(rows: list[dict[str, Any]], news: News, words: dict[str, str]) -> str:
    own = next((row for row in rows if row["id"] == news["me"]), None)
    if own is None or not own["place"] or not own["result"]:
        return ""
    place = words["place"].format(place=own["place"], players=len(rows))
    return f"{place} · {own['result']}"


def _place(row: dict[str, Any]) -> int | None:
    """None is shown for someone who has not opened the game."""
    return None if row["status"] == "waiting" else row["place"]


def _result(row: dict[str, Any], news: News, words: dict[str, str]) -> str:
    if news["state"] in {State.LOBBY, State.COUNTDOWN} or news["cancelled"]:
        return ""
    if row["status"] == "solved":
        return row["time"] or words["solved"]
    if row["status"] != "playing":
        return words[row["status"]]
    if news["state"] == State.OVER:
        return words["right"].format(count=row["right"])
    return words["filled"].format(count=row["filled"], total=news["blanks"])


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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_contest(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    club = own_leadership(player, request.GET["club"]).club if "club" in request.GET else None
    form = ContestForm(request.POST if request.method == "POST" else None, player)
    form.fields["watch"].initial = club is not None and club.is_class
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            contest = _make(request, form.cleaned_data, club)
        except Refusal as refusal:
            form.refuse(refusal)
            status = refusal.status
        else:
            return redirect(contest)
    context = {
        "form": form,
        "club": club,
        "variants": [(variant, levels_of(variant)) for variant in Variant],
        "levels": list(LevelName),
    }
    return render(request, "contests/new.html", context, status=status)


def _make(request: HttpRequest, params: dict[str, Any], club: Club | None) -> Contest:
    plan = {name: params[name] for name in ("level", "variant", "minutes", "starts_at")}
    # Checked first, so that a refusal makes no guest.
    check_plan(**plan)
    nickname = (
        clean_nickname(params["nickname"]) if "nickname" in params and not params["watch"] else ""
    )
    return make(ensure_player(request), **plan, nickname=nickname, club=club, watch=params["watch"])
