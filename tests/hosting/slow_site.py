"""Settings and URLs of a site with one slow page, for stopping a server in mid-request."""

import time

from django.http import HttpResponse
from django.urls import path

from sudokusite.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def slow(request):
    print("Answering", flush=True)
    time.sleep(1)
    return HttpResponse("finished")


urlpatterns = [path("slow", slow)]
