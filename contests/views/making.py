"""Making a contest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def new_contest(request: HttpRequest) -> HttpResponse:
    return render(request, "contests/new.html")
