"""Fails any test in which an API call gives a refusal that the reference does not list for it."""

import re
from functools import cache

import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import spectacular_settings

from core import api


@pytest.fixture(autouse=True)
def given_refusals(monkeypatch):
    """Each as `(method, route, status, code)`."""
    given, respond = set(), api.respond

    def note_and_respond(request, refusal):
        given.add((request.method, request.resolver_match.route, refusal.status, refusal.code))
        return respond(request, refusal)

    monkeypatch.setattr(api, "respond", note_and_respond)
    yield given
    if unlisted := [one for one in given if not is_listed(*one)]:
        pytest.fail(f"Add these to their views' @refuses: {unlisted}", pytrace=False)


def is_listed(method, route, status, code):
    if f"| {status} `{code}` |" in spectacular_settings.DESCRIPTION:
        return True
    path = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route).replace("{pk}", "{id}")
    responses = _paths()[path][method.lower().replace("head", "get")]["responses"]
    return code in responses.get(str(status), {}).get("x-codes", [])


@cache
def _paths():
    return SchemaGenerator().get_schema(public=True)["paths"]
