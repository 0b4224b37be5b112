"""Schemathesis calls every operation of our own schema, with valid and with invalid data.

FUZZ_EXAMPLES and FUZZ_SEED make a run deeper, or different.
"""

import os
from collections import Counter
from contextlib import suppress

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from curation.sanctions import set_must_rename
from tests.photos.drawing import photo_of
from tests.world import World, undone

pytestmark = pytest.mark.slow

PHOTOS = "/api/v1/photos/"  # The one call whose body is not JSON.
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# The two databases differ on these, and chance alone seldom brings them.
AWKWARD = ["a\x00b", "a\ud800", "9" * 30, 2**63, -(2**63) - 1, 1e308, None, [], {"\ud800": "\x00"}]


@pytest.fixture
def world(db, monkeypatch):
    # Every call is undone, so each would make the whole offline stock again.
    monkeypatch.setattr("solves.offline.kinds_to_stock", lambda _player: [("easy", "classic")])
    return World()


@pytest.fixture
def operations(db):
    # As Django's own test client does: closing the connection would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    yield [result.ok() for result in schema.get_all_operations()]
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_parameters(world, operation):
    path = operation.path
    after_solve = ("/challenge/", "/replay/", "/review/", "/review/steps/", "/summary/", "/vote/")
    needs_solve = path.endswith(after_solve)
    attempt = world.solve if needs_solve else world.playing
    values = {
        "id": world.member.pk if "/members/" in path else attempt.pk,
        "code": world.club.code if "/clubs/" in path else world.game.code,
        "token": world.challenge.token
        if "/challenges/" in path
        else world.inviting_club.invitation,
        "key": world.token_key,
        "game": world.game.code,
        "level": "easy",
        "username": "Finn",
    }
    if path.startswith("/api/v1/contests/"):
        values["code"] = (world.past_contest if "/rematch/" in path else world.contest).code
    if "/pupils/" in path or path.endswith("/live/"):
        values |= {"code": world.room.club.code, "id": world.pupil.member.pk}
    if "/reactions/" in path:
        values["id"] = world.friends_solve.pk
    if "/collections/" in path:
        values["code"] = world.collection.code
    if "/drill" in path:
        values["id"] = world.round.pk if "/drill-rounds/" in path else world.drill.pk
    return {one.name: values[one.name] for one in operation.path_parameters}


def real_case(world, operation, **changed):
    if operation.path == PHOTOS:
        body = {"photo": photo_of(world.solve.game.puzzle)}
        sent = {"body": body, "media_type": "multipart/form-data"}
    elif operation.body:
        body = world.body_for(operation.path) | changed
        sent = {"body": body, "media_type": "application/json"}
    else:
        sent = {"query": {"player": "Finn"}} if operation.path.endswith("/reports/") else {}
    return operation.Case(path_parameters=real_parameters(world, operation), **sent)


def send(world, case):
    # Schemathesis asks for gzip, which its WSGI client cannot read.
    headers = {"Authorization": f"Bearer {world.token}", "Accept-Encoding": "identity"}
    with undone():
        if case.path.endswith("/me/name/"):
            set_must_rename(world.owner, must=True)
        response = case.call(headers=headers)
    case.validate_response(response, checks=CHECKS)
    return response.status_code


def mix_in_real_values(world, case, chance):
    if chance.random() < 0.8:
        case.path_parameters = real_parameters(world, case.operation)
    real = {"date": timezone.localdate().isoformat(), "page": 1, "challenge": world.challenge.token}
    real |= world.body_for(case.operation.path)
    for part in (case.query, case.body):
        if isinstance(part, dict):
            part.update(
                {name: real[name] for name in part if name in real and chance.random() < 0.5}
            )


def fuzz(world, operation, mode):
    statuses = Counter()

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.randoms(use_true_random=True))
    def call(case, chance):
        mix_in_real_values(world, case, chance)
        statuses[send(world, case)] += 1

    call()
    return statuses


def test_the_schema_is_valid_and_has_no_warnings(db, tmp_path):
    schema = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", schema)
    assert "/api/v1/attempts/{id}/moves/" in schema.read_text()


def test_every_operation_succeeds_with_real_values_as_the_schema_says(world, operations):
    statuses = {one.label: send(world, real_case(world, one)) for one in operations}
    assert len(statuses) > 50
    assert {label: status for label, status in statuses.items() if status >= 300} == {}


@pytest.mark.parametrize("mode", GenerationMode)
def test_generated_calls_get_no_500_and_no_reply_that_breaks_the_schema(world, operations, mode):
    statuses = Counter()
    for operation in operations:
        takes_input = operation.path_parameters or operation.query or operation.body
        if takes_input:
            # Any text is a valid code, so some operations have no invalid input.
            with suppress(Unsatisfiable):
                statuses += fuzz(world, operation, mode)
    print(mode, statuses.total(), sorted(statuses.items()))
    assert statuses[200] > len(operations)
    assert statuses[400] > 0


def test_awkward_values_in_any_field_get_no_500(world, operations):
    statuses = Counter()
    for operation in operations:
        if operation.path != PHOTOS and (body := operation.definition.raw.get("requestBody")):
            shape = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            fields = operation.schema.raw_schema["components"]["schemas"][shape]["properties"]
            for changed in ({name: value} for name in fields for value in AWKWARD):
                statuses[send(world, real_case(world, operation, **changed))] += 1
                alone = real_case(world, operation)
                alone.body = changed
                statuses[send(world, alone)] += 1
    print("awkward", statuses.total(), sorted(statuses.items()))
    assert statuses[400] > 100
