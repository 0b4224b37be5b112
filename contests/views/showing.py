"""Turns a contest's JSON into what its page first shows. `js/contest/` then keeps that current."""

from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from contests.models import COUNTDOWN, Contest, State
from core.links import public_link
from core.qr import qr_svg
from games.models import Variant
from games.variants import RULES

PODIUM_STEPS = 3

News = dict[str, Any]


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
