"""Making a contest."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player, ensure_player
from clubs.access import own_ownership
from clubs.models import Club
from contests.forms import ContestForm
from contests.making import check_plan, make
from contests.models import Contest
from contests.nicknames import clean_nickname
from core.refusals import Refusal
from games.models import LevelName, Variant
from games.variants import levels_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_contest(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    club = own_ownership(player, request.GET["club"]).club if "club" in request.GET else None
    form = ContestForm(request.POST if request.method == "POST" else None, player)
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
