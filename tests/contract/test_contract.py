"""A program written against a release keeps working."""

import json

import pytest

from tests.contract import record
from tests.contract.api import api_fields, broken_fields
from tests.contract.names import arguments_of, broken_calls

# The records list every refusal. This one was only ever a sentence on a page, without its code.
NEVER_SENT_TO_PROGRAMS = {"400 two_puzzles"}


@pytest.fixture(params=sorted(record.RELEASES.glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def todays_api():
    return api_fields()


def test_every_documented_name_can_still_be_imported_and_called_as_before(released):
    faults = []
    for name, arguments in released["names"].items():
        try:
            faults += [f"{name}: {fault}" for fault in broken_calls(arguments, arguments_of(name))]
        except (ImportError, AttributeError):
            faults.append(f"{name} is gone")
    assert not faults, "\n".join(faults)


def test_every_api_call_takes_and_gives_what_it_did(released, todays_api):
    faults = broken_fields(released["api"], todays_api)
    assert not faults, "\n".join(faults)


def test_every_refusal_keeps_its_code_and_status(released):
    assert set(released["refusals"]) - set(record.refusals()) <= NEVER_SENT_TO_PROGRAMS


def test_every_public_route_is_there(released):
    assert set(released["routes"]) - set(record.routes()) == set()


def test_every_command_takes_the_flags_that_it_did(released):
    old, today = released["commands"], record.command_flags()
    assert [flag for flag in old if flag not in today] == []
    for flag, now in today.items():
        was = old.get(flag, {})
        if now and flag.split()[0] in old:
            assert was.get("required") or not now["required"], flag
        if was:
            assert now["values"] == was["values"], flag
            assert not now["choices"] or set(was["choices"]) <= set(now["choices"]), flag


def test_every_environment_variable_is_still_read(released):
    assert set(released["variables"]) - set(record.variables()) == set()


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        (["game", "level?", "quiet=?", "variant=?"], False),
        (["game", "level?", "variant?", "quiet?"], False),
        (["level?", "game", "quiet=?"], True),
        (["game", "level", "quiet=?"], True),
        (["game", "level?"], True),
        (["game", "level?", "quiet=?", "variant="], True),
        (None, True),
    ],
)
def test_the_check_of_arguments_tells_an_addition_from_a_break(new, breaks):
    assert bool(broken_calls(["game", "level?", "quiet=?"], new)) == breaks


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("GET /api/v1/attempts/{id}/ gives 200.board", {"type": "array"}),
        ("GET /api/v1/attempts/{id}/ gives 200.board", {"nullable": True}),
        ("POST /api/v1/attempts/ takes body.level", {"enum": ["easy"]}),
        ("POST /api/v1/attempts/ takes body.game", {"maxLength": 5}),
        ("POST /api/v1/attempts/ takes body.colour", {"required": True}),
        ("GET /api/v1/attempts/ takes ?colour", {"required": True}),
    ],
)
def test_the_check_of_the_api_notices_a_break(todays_api, name, change):
    changed = todays_api | {name: todays_api.get(name, {}) | change}
    assert len(broken_fields(todays_api, changed)) == 1
