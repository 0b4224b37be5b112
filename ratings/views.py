from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, require_player
from core.paging import page_number
from ratings.table import rating_table
from ratings.votes import vote


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    context = {"table": rating_table(current_player(request), page_number(request))}
    return render(request, "ratings/table.html", context)


@require_POST
def cast_vote(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = vote(require_player(request), pk, request.POST.get("verdict", ""))
    return redirect(f"{attempt.get_absolute_url()}#vote")
