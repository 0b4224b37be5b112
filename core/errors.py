"""Turns a refusal into the one error shape for programs, or into a page for people."""

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from core.refusals import CsrfFailed, Forbidden, NotFound, Refusal


class ServerError(Refusal):
    status = 500
    code = "server_error"
    detail = _("Something went wrong on our side. Your saved games are safe.")


class TooManyFields(Refusal):
    code = "too_many_fields"
    detail = _("A request holds at most %(fields)d fields and %(files)d files.")


class MissingSlash(NotFound):
    code = "missing_slash"
    detail = _("Every address in the API ends with a slash.")


class StaleForm(CsrfFailed):
    """Reloading would only send the same form again, so the page links to a fresh one."""

    detail = _(
        "Nothing was changed. You have logged in since that page opened, or cookies are off."
    )

    def __init__(self, form_url: str) -> None:
        super().__init__()
        self.form_url = form_url


def in_visitors_language(request: HttpRequest) -> translation.override:
    """For an answer that is given before the middleware has chosen a language."""
    return translation.override(translation.get_language_from_request(request))


def respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        body = {"code": refusal.code, "detail": str(refusal), **refusal.extra()}
        return JsonResponse(body, status=refusal.status, headers=refusal.headers())
    # A failing database, or a request refused before the middleware ran, has no user to show.
    knows_user = refusal.status < 500 and hasattr(request, "user")
    context = {"status": refusal.status, "detail": str(refusal), "refusal": refusal}
    page = render_to_string("error.html", context, request if knows_user else None)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        fields, files = (
            settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
            settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        )
        return respond(request, TooManyFields(fields=fields, files=files))
    return respond(request, Refusal())


@csrf_exempt
def missing_slash(request: HttpRequest) -> HttpResponse:
    """Instead of Django's redirect, on which clients turn a POST into a GET and drop its body."""
    return respond(request, MissingSlash())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Forbidden())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    return respond(request, ServerError())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
    return respond(request, StaleForm(came_from) if is_ours else CsrfFailed())
