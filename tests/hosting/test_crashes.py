"""One round of each crash in `benchmarks.crashes`, which runs ten."""

import pytest

from tests.crash_trial import CRASHES, open_trial
from tests.prepared_data import prepared_environment
from tests.remote import query

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("crash", CRASHES)
def test_a_crash_loses_and_doubles_nothing_that_was_acknowledged(crash, request, tmp_path):
    on_postgres, mode = CRASHES[crash]
    postgres = request.getfixturevalue("postgres") if on_postgres else None
    url = postgres.create_database(migrated=True) if postgres else ""
    environment = prepared_environment(tmp_path / "data", DATABASE_URL=url)

    with open_trial(environment, postgres) as trial:
        trial.run(mode, rounds=1)
        assert any(player.resent for player in trial.players)
        assert trial.faults() == []

        # The same check does notice a loss.
        first = "SELECT min(attempt_id) FROM solves_compactlog"
        query(environment, f"DELETE FROM solves_compactlog WHERE attempt_id = ({first})")
        assert len(trial.faults()) == 1
