"""Fills in and calls every route, by the table in `routes.txt`."""

import re
from copy import deepcopy
from pathlib import Path
from urllib.parse import quote

from django.contrib.auth.models import Group
from django.urls import get_resolver
from django.utils.http import urlsafe_base64_encode

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
PATTERNS = {
    "^api/v1/": "/api/v1/me",
    "admin/^": "/admin/games/",
    "admin/(?P<url>": "/admin/nothing",
}


def all_routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from all_routes(pattern.url_patterns, route)
        else:
            yield route


def read_table():
    table = {}
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            route, get, post = line.split("|")
            table[route.strip()] = {"GET": get.split(), "POST": post.split()}
    return table


TABLE = read_table()


def is_of_contest(route):
    return "contests/" in route or route.startswith("c/")


def codes_for(world, route):
    if "clubs/" in route:
        return [world.club.code]
    if "collections/" in route:
        return [world.collection.code]
    return [world.contest.code] if is_of_contest(route) else [world.game.code, world.daily.code]


def real_values(world, route):
    """For each of the route's parameters, the values to try."""
    ids = {
        "clubs/": [world.member.pk],
        "contests/contest/": [world.contest.pk],
        "drill-rounds/": [world.round.pk],
        "drills/": [world.drill.pk],
        "games/game/": [world.game.pk, world.reserved.pk],
        "games/daily/": [world.scheduled.pk],
        "games/variantlevel/": ["classic-easy"],
        "from-import/": [world.job.pk],
        "importjob/": [world.job.pk],
        "gameestimate/": [world.game.pk],
        "auth/group/": [Group.objects.get().pk],
        "accounts/user/": [world.owner.user.pk],
        "": [world.playing.pk, world.solve.pk],
    }
    pks = next(found for part, found in ids.items() if part in route)
    return dict.fromkeys(("pk", "id", "object_id"), pks) | {
        "code": codes_for(world, route),
        "token": [
            world.challenge.token if "challenges/" in route else world.inviting_club.invitation
        ],
        "uidb64": [urlsafe_base64_encode(str(world.owner.user.pk).encode())],
        "key": [world.token_key],
        "game": [world.game.code],
        "level": ["easy"],
        "variant": ["killer"],
        "name": ["x_wing"],
        "username": ["Olga"],
        "button": ["replay"],
        "content_type_id": [1],
    }


def fill(route, values, index=0):
    for start, path in PATTERNS.items():
        if route.startswith(start):
            return path
    return "/" + PARAMETER.sub(lambda found: quote(str(values[found[1]][index])), route)


def addresses(world, route):
    query = f"?games={world.game.code}" if route == "print/sheet/" else ""
    return {fill(route, real_values(world, route), index) + query for index in (0, -1)}


def send(client, method, path, body):
    """The status and all the text of the reply. The client stays who it was."""
    cookies = deepcopy(client.cookies)
    kind = {"content_type": "application/json"} if path.startswith("/api/") else {}
    if method == "GET":
        response = client.get(path)
    else:
        response = getattr(client, method.lower())(path, body, **kind)
    client.cookies = cookies
    return response.status_code, f"{response.headers} {response.getvalue().decode(errors='ignore')}"
