"""Settings and URLs of a site that gives up on clients soon, with pages that show what it got."""

import hashlib
import os
import threading

from django.db import connection
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import include, path
from django.utils import translation
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from core.middleware import limits_own_body
from sudokusite.server import replies, uploads
from sudokusite.settings import *  # noqa: F403

ROOT_URLCONF = __name__
DATA_UPLOAD_MAX_MEMORY_SIZE = None

uploads.SILENT_SECONDS = replies.STALLED_SECONDS = int(os.environ["PATIENCE"])
uploads.FREE_SECONDS = uploads.SILENT_SECONDS
uploads.ROOM_BYTES = 24 * 1024 * 1024


@csrf_exempt
def echo(request, rest=""):
    # Not at the top, since settings cannot import a module that has models.
    network_of = import_string("core.limits.network_of")
    return JsonResponse(
        {
            "digest": hashlib.sha256(request.body).hexdigest(),
            "network": network_of(request),
            "secure": request.is_secure(),
            "rest": rest,
            "query": request.GET.dict(),
            "cookies": request.COOKIES,
        }
    )


@csrf_exempt
@limits_own_body
def upload(request):
    return echo(request)


def download(request, lines):
    """Lines of 64 KiB, each after a query. Each names the language and the thread that wrote it."""

    def write():
        try:
            for number in range(lines):
                if str(number) == request.GET.get("fail"):
                    raise RuntimeError("The download failed.")
                with connection.cursor() as cursor:
                    cursor.execute("SELECT 1 FROM django_migrations")
                line = f"{number} {translation.get_language()} {threading.get_ident()}"
                yield line.ljust(65535) + "\n"
        finally:
            print(f"Closed {request.GET.get('name')}.", flush=True)

    return StreamingHttpResponse(write())


# The site's own routes need its models, which cannot be imported along with settings.
urlpatterns = SimpleLazyObject(
    lambda: [
        path("api/v1/echo/", echo),
        path("api/v1/echo/<path:rest>", echo),
        path("api/v1/upload/", upload),
        path("download/<int:lines>", download),
        path("", include("sudokusite.urls")),
    ]
)
