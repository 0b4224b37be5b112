"""The page to which a card leads. Its code comes after the link's "#", which no log sees."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import current_player
from classes.cards import log_in
from core.refusals import Refusal


@sensitive_post_parameters("code")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def card(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            log_in(request, request.POST.get("code", ""))
        except Refusal as error:
            refusal = error
        else:
            return redirect("home")
    player = current_player(request)
    # A link alone must not log a grown-up out.
    asks_first = player is not None and not (player.is_guest or player.is_pupil)
    context = {"error": refusal, "asks_first": asks_first}
    # Not 401, to which a browser may answer with a box for a password.
    status = 200 if refusal is None else 400 if refusal.status == 401 else refusal.status
    return render(request, "classes/log_in.html", context, status=status)


@csrf_exempt  # It must work from the stalest page, and can do no more than end a pupil's session.
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.is_pupil:
        logout(request)
    return redirect("pupil_login")
