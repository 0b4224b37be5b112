"""The most queries that each page may take, however many players the site has."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from solves.play.start import start_daily
from tests.clock import at
from tests.factories import complete, make_player, solve, start

QUERIES = {
    "/": 14,
    "/play/{playing}/": 4,
    "/replay/{solved}/": 5,
    # The first look also stores the times by technique.
    "/review/{solved}/": 13,
    "/leaderboards/": 4,
    "/leaderboards/?period=week": 6,
    "/leaderboards/daily/": 7,
    "/daily/": 6,
    "/print/": 2,
    "/collections/": 3,
    "/me/puzzles/": 4,
    "/variants/killer/": 5,
    "/learn/": 6,
    "/learn/x_wing/drill/": 5,
    "/settings/": 2,
}


@pytest.mark.parametrize("others", [1, 6])
def test_no_page_takes_more_queries_than_its_ceiling(client, player, others):
    for one in [*(make_player() for _ in range(others)), player]:
        solved = solve(one)
        complete(start_daily(one, "easy", timezone.localdate())[0])
    playing = start(player)
    ids = {"solved": solved.pk, "playing": playing.pk}
    client.force_login(player.user)
    counts = {}
    for url in QUERIES:
        # With the clock held, since showing a ranked game's newer time also records it.
        with at(playing.started_at), CaptureQueriesContext(connection) as queries:
            assert client.get(url.format(**ids)).status_code == 200
        counts[url] = len(queries)
    assert {url: count for url, count in counts.items() if count > QUERIES[url]} == {}
