"""The page and the API call by which a player deletes their account, or a guest their games."""

from collections.abc import Collection

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.adapter import WAITS
from accounts.models import LastSuperuser, Player
from accounts.players import GUEST_KEY, current_player, require_player
from clubs.membership import ClubsChanged, end_clubs, successions
from core.api import read_body
from core.jobs import short_write
from core.refusals import Invalid, TooManyRequests
from core.schema import refuses
from progress.own_data_serializers import DeletionSerializer
from services.deletion import delete_player, lock_for_deletion


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    """A wrong guess counts as a failed log-in. A guest has no password."""
    if player.user is None:
        return
    if not password:
        raise Invalid("password", _("Enter your password."))
    try:
        user = get_adapter().authenticate(request, username=player.user.username, password=password)
    except ValidationError:
        raise TooManyRequests(WAITS["login_failed"]) from None
    if user != player.user:
        raise Invalid("password", _("The password is wrong."))


@short_write()
def delete_caller(
    request: HttpRequest,
    player: Player,
    ending: Collection[str] = (),
    shown: Collection[str] | None = None,
) -> None:
    """Deletes the player who asks, with the clubs whose codes are in `ending`.

    `shown` holds the `Succession.mark` of each club that a page told them about.
    """
    if lock_for_deletion(player.pk):
        end_clubs(player, ending, shown)
    if player.is_guest:
        # Saved with the deletion, so that no lost reply leaves the browser with half its games.
        forget_session(request, player)
        request.session.save()
    delete_player(player)


def forget_session(request: HttpRequest, player: Player) -> None:
    if player.is_guest:
        request.session.pop(GUEST_KEY, None)
    else:
        get_adapter().logout(request)


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("own_profile")
    if request.method != "POST":
        return _ask(request, player)
    try:
        confirm_password(request, player, request.POST.get("password", ""))
        delete_caller(request, player, _ending(request), _shown(request))
    except (Invalid, TooManyRequests) as refusal:
        error = refusal.reason if isinstance(refusal, Invalid) else str(refusal)
        return _ask(request, player, refusal.status, error=error)
    except ClubsChanged as refusal:
        return _ask(request, player, refusal.status, changed=str(refusal))
    forget_session(request, player)
    news = _("Your games are deleted.") if player.is_guest else _("Your account is deleted.")
    messages.success(request, news)
    return redirect("home")


def _ask(request: HttpRequest, player: Player, status: int = 200, **errors: str) -> HttpResponse:
    clubs = [] if player.is_guest else successions(player)
    context = {"clubs": clubs, "ending": _ending(request), **errors}
    return render(request, "progress/delete.html", context, status=status)


def _ending(request: HttpRequest) -> list[str]:
    return request.POST.getlist("delete_clubs")


def _shown(request: HttpRequest) -> list[str] | None:
    """None for a program that posts only the password, and was shown no page."""
    return request.POST.getlist("shown") if "clubs_listed" in request.POST else None


class Delete(APIView):
    open_to_banned = True

    @extend_schema(request=DeletionSerializer, responses={204: None})
    @refuses(ClubsChanged, LastSuperuser)
    def post(self, request: Request) -> Response:
        """Delete your account, or a guest’s games, for good.

        `clubs_changed` means that `delete_clubs` names a club that is not yours.
        """
        player = require_player(request)
        body = read_body(DeletionSerializer, request)
        confirm_password(request._request, player, body.get("password", ""))
        delete_caller(request._request, player, body.get("delete_clubs", ()))
        if request.auth is None:
            forget_session(request._request, player)
        return Response(status=204)
