import re
import subprocess
import sys
from html import unescape

import pytest
from jsonschema import Draft202012Validator

from front.api import examples
from front.models import Site
from tests.listed_refusals import is_listed

MAIN_CALLS = [
    "POST auth/register/",
    "POST auth/login/",
    "POST attempts/",
    "POST attempts/{id}/moves/",
    "POST attempts/{id}/hint/",
    "POST attempts/{id}/finish/",
    "GET leaderboards/{level}/",
]


@pytest.fixture
def schema(client):
    return client.get("/api/v1/schema/").json()


@pytest.fixture
def calls(schema):
    return {
        f"{method.upper()} {path.removeprefix('/api/v1/')}": call
        for path, by_method in schema["paths"].items()
        for method, call in by_method.items()
    }


def bodies(call):
    """What a call takes, and what it gives when it succeeds."""
    replies = [reply for status, reply in call["responses"].items() if status < "300"]
    parts = [call.get("requestBody", {}), *replies]
    return [body for part in parts for body in part.get("content", {}).values()]


def test_the_quick_start_plays_a_game_on_a_real_server(start_site):
    site = start_site("--workers", "1")
    site.wait_until_ready()
    page = site.get("/api/docs/").read().decode()
    program = unescape(re.search(r'<code class="language-python">(.*?)</code>', page, re.DOTALL)[1])
    # Without site-packages, as it says that it needs only Python.
    printed = subprocess.check_output([sys.executable, "-IS", "-c", program], text=True)
    assert re.fullmatch(r"solved in \d+ ms", printed.splitlines()[-1])


def test_the_schema_opens_with_the_sites_name_and_address(db, client, settings):
    settings.SUDOKU_PUBLIC_URL = "https://nine.example.org"
    Site.objects.create(name="Nine")
    info = client.get("/api/v1/schema/").json()["info"]
    assert info["title"] == "Nine"
    assert info["description"].startswith("## Quick start")
    assert 'API = "https://nine.example.org/api/v1/"' in info["description"]


def test_the_openings_links_lead_to_its_headings(db, client):
    page = client.get("/api/docs/").text
    assert set(re.findall(r'href="#(.+?)"', page)) == {"calls", "tokens", "limits"}
    assert {"calls", "tokens", "limits"} <= set(re.findall(r'<h2 id="(.+?)"', page))


def test_every_call_has_a_summary_of_one_plain_line(calls):
    summaries = {name: call.get("summary", "") for name, call in calls.items()}
    assert len(summaries) > 70
    assert [
        name for name, text in summaries.items() if not re.fullmatch("[^`\n]{8,80}", text)
    ] == []


def test_a_call_lists_its_refusals_under_their_statuses(calls):
    replies = calls["POST attempts/{id}/pause/"]["responses"]
    assert {
        status: reply["x-codes"] for status, reply in replies.items() if "x-codes" in reply
    } == {
        "400": ["invalid"],
        "401": ["not_authenticated"],
        "404": ["unknown_attempt"],
        "409": ["attempt_over", "not_in_contest"],
    }
    assert "`attempt_over`: This game is" in replies["409"]["description"]
    assert "%(" not in str(calls)


def test_the_suite_notes_refusals_and_can_tell_an_unlisted_one(api, given_refusals):
    api.post("/api/v1/attempts/7/pause/")
    [(method, route, status, code)] = given_refusals
    assert is_listed(method, route, status, code)
    assert not is_listed(method, route, 409, code)
    assert not is_listed(method, route, status, "unknown_club")


def test_the_main_calls_have_examples(calls):
    bare = [name for name in MAIN_CALLS for body in bodies(calls[name]) if "examples" not in body]
    assert bare == []


def test_every_example_fits_the_schema_and_has_no_other_field(schema, calls):
    components = strict(schema["components"])
    checked = [
        (name, one["value"], body["schema"] | {"components": components})
        for name, call in calls.items()
        for body in bodies(call)
        for one in body.get("examples", {}).values()
    ]
    assert len(checked) > len(MAIN_CALLS)
    faults = [
        f"{name} {error.json_path}: {error.message}"
        for name, value, shape in checked
        for error in Draft202012Validator(shape).iter_errors(value)
    ]
    assert faults == []


def strict(part):
    """As JSON Schema, which has no `nullable`, and with no fields but those that it names."""
    if isinstance(part, list):
        return [strict(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    part = {key: strict(inner) for key, inner in part.items()}
    if "properties" in part:
        part["additionalProperties"] = False
    return {"anyOf": [part, {"type": "null"}]} if part.get("nullable") else part


def test_the_examples_of_play_are_a_game_that_can_be_played(api, calls):
    def send(call, path, **changed):
        [first, *_others] = bodies(calls[f"POST {call}"])[0]["examples"].values()
        return api.post(f"/api/v1/{path}", first["value"] | changed).json()

    game = send("games/", "games/")
    attempt = api.post("/api/v1/attempts/", {"own": game["code"]}).json()
    path = f"attempts/{attempt['id']}/"
    send("attempts/{id}/moves/", path + "moves/")
    assert api.get(f"/api/v1/{path}").json()["notes"] == examples.SAVED["notes"]
    assert send("attempts/{id}/finish/", path + "finish/")["status"] == "solved"
