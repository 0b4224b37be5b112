"""Drives the admin's pages as a curator does."""

import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.forms import model_to_dict

from games.models import Game
from ratings.models import GameEstimate
from tests.factories import make_game, set_rules

LIST = "/admin/games/game/"
ADD = "/admin/curation/importjob/add/"

LEVELS = "/admin/games/variantlevel/"

QUEUE = "/admin/curation/report/"
SETTLED, FIND, HISTORY = (f"{QUEUE}{page}/" for page in ("settled", "find", "history"))

URL = "/api/v1/reports/"

SUGGESTIONS = "/admin/ratings/gameestimate/"


def act(client, action, games, url=LIST, **fields):
    data = {"action": action, "_selected_action": [game.pk for game in games], **fields}
    return client.post(url, data, follow=True)


def submit(client, page, url=LIST):
    data = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text):
        data.setdefault(name, []).append(value)
    return client.post(url, data, follow=True)


def state(game):
    return Game.objects.values_list("level", "level_curated", "status").get(pk=game.pk)


def send(client, content, name="puzzles.txt"):
    content = content.encode() if isinstance(content, str) else content
    return client.post(ADD, {"file": SimpleUploadedFile(name, content)})


def import_file(client, content, status="published"):
    url = send(client, content).url
    return client.post(url, {"status": status}, follow=True)


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except CommandError as error:
        return error.returncode, out.getvalue(), err.getvalue()
    return 0, out.getvalue(), err.getvalue()


def edit(client, level, **changes):
    fields = model_to_dict(set_rules(level)) | changes
    data = {name: "" if value is None else value for name, value in fields.items()}
    return client.post(f"{LEVELS}classic-{level}/change/", data)


def button(client, url, name):
    """Loads the page now, and gives a function that presses its button and reads the reply."""
    form = rf'action="([^"]*/do/{name}/\d+/)".*?name="shown"\s+value="([^"]+)"'
    action, shown = re.search(form, client.get(url).text, re.DOTALL).groups()
    return lambda **typed: client.post(action, {"shown": shown, **typed}, follow=True).text


def listed(api, **place):
    return api.get(URL, place).json()["results"]


def shown(api, **place):
    return [(row["kind"], row["name"], row["elapsed_ms"]) for row in listed(api, **place)]


def report(api, text="", **place):
    return api.post(URL, {"ticket": listed(api, **place)[0]["ticket"], "text": text})


def queue_game(seed, strength, suggested_level="medium"):
    return GameEstimate.objects.create(
        game=make_game(seed=seed), solves=9, strength=strength, suggested_level=suggested_level
    ).game
