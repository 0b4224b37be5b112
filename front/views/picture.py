"""A link's picture, with the site's name on it."""

from django.http import HttpRequest, HttpResponse

from front.identity import current_identity
from solves.views import pictures


def picture(request: HttpRequest, code: str) -> HttpResponse:
    return pictures.picture(request, code, site_name=current_identity().chosen_name)
