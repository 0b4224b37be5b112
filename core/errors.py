"""Turns a refusal into the one error shape for programs, or into a page for people."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from core.refusals import CsrfFailed, Forbidden, NotFound, Refusal


class ServerError(Refusal):
    status = 500
    code = "server_error"
    detail = _("Something went wrong on our side. Your saved games are safe.")


def respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        body = {"code": refusal.code, "detail": str(refusal), **refusal.extra()}
        return JsonResponse(body, status=refusal.status, headers=refusal.headers())
    # A failing database, or a request refused before the middleware ran, has no user to show.
    knows_user = refusal.status < 500 and hasattr(request, "user")
    context = {"status": refusal.status, "detail": str(refusal)}
    page = render_to_string("error.html", context, request if knows_user else None)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Refusal())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Forbidden())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    return respond(request, ServerError())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, CsrfFailed())
