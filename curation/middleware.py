"""Keeps the admin in one language."""

from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin


class EnglishAdminMiddleware(MiddlewareMixin):
    """The curators' pages are in English, and would otherwise mix with Django's translated ones."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            translation.activate("en")
