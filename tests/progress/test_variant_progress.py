"""Lists, figures and leaderboards keep the variants apart."""

import csv
import json

import pytest

from services.adoption import adopt_guest
from tests.factories import make_guest, make_player, solve

pytestmark = pytest.mark.django_db


@pytest.fixture
def solves(player):
    times = [("classic", 200), ("4x4", 20), ("4x4", 30), ("6x6", 90)]
    return [solve(player, seconds, variant=variant) for variant, seconds in times]


def test_lists_are_classic_unless_asked(api, solves):
    for path in ("attempts/", "me/history/"):
        listed = {
            query: [row["variant"] for row in api.get(f"/api/v1/{path}{query}").json()["results"]]
            for query in ("", "?variant=4x4", "?variant=all")
        }
        assert list(listed.values()) == [["classic"], ["4x4"] * 2, ["6x6", "4x4", "4x4", "classic"]]


def test_figures_are_classic_unless_asked(api, solves):
    classic, small = (api.get(f"/api/v1/me/{query}").json() for query in ("", "?variant=4x4"))
    assert (classic["solves"], classic["activity"][0]["solves"]) == (1, 1)
    assert [level["best_ms"] for level in classic["levels"]] == [200_000, None, None, None, None]
    assert [(one["best_ms"], one["median_ms"]) for one in small["levels"]] == [(20_000, 25_000)]


def test_a_solve_is_compared_within_its_variant(api, solves):
    summary = api.get(f"/api/v1/attempts/{solves[-1].pk}/summary/").json()
    assert (summary["personal_best"], summary["own"]["count"]) == (True, 0)
    assert summary["level_rank_ms"] == 90_000


def test_a_merged_guest_keeps_a_place_on_each_variants_leaderboard(api, player, solves):
    guest = make_guest()
    solve(guest, 70, level="hard", variant="6x6")
    adopt_guest(guest, player)
    boards = ("easy/", "easy/?variant=4x4", "hard/?variant=6x6&period=month", "hard/")
    tables = [api.get(f"/api/v1/leaderboards/{one}").json()["results"] for one in boards]
    assert [[row["elapsed_ms"] for row in rows] for rows in tables] == [
        [200_000],
        [20_000],
        [70_000],
        [],
    ]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("leaderboards/expert/?variant=killer", 404, "easy, medium, hard"),
        ("leaderboards/easy/?variant=all", 400, "variant: Must be one of"),
        ("dailies/easy/leaderboard/?variant=6x6", 400, "are classic Sudoku only"),
        ("me/history/?variant=4x4&level=hard", 400, "has no such level"),
        ("attempts/?variant=samurai", 400, "killer, all"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(api, path, status, cause):
    reply = api.get(f"/api/v1/{path}")
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_a_variants_leaderboard_page_keeps_the_variant_in_its_links(client, solves):
    client.force_login(make_player().user)
    page = client.get("/leaderboards/?variant=6x6").text
    assert "1:30" in page
    assert "?level=hard&amp;period=all&amp;variant=6x6" in page
    assert "level=expert" not in page
    assert "/leaderboards/daily/" not in page
    assert "1:30" in client.get("/report/?level=easy&variant=6x6").text
    assert "/report/?level=easy&amp;variant=6x6" in page


def test_the_profile_shows_every_variant_until_it_is_filtered(client, solves):
    def listed(query=""):
        return [entry.label for entry in client.get(f"/u/Ada/{query}").context["history"].items]

    assert listed() == ["6×6 · Easy", "4×4 · Easy", "4×4 · Easy", "Easy"]
    assert listed("?variant=classic") == ["Easy"]
    assert client.get("/u/Ada/?chart=4x4-easy").context["times"].dots.count("M") == 2
    assert "has no such level" in client.get("/u/Ada/?variant=4x4&level=hard").text


def test_own_data_holds_every_variant(api, player):
    killer = solve(player, variant="killer").game
    data, table = (
        b"".join(api.get(f"/api/v1/me/export/{one}").streaming_content).decode("utf-8-sig")
        for one in ("", "solves/")
    )
    [attempt] = json.loads(data)["attempts"]
    assert [cage["sum"] for cage in attempt["cages"]] == [one.sum for one in killer.geometry.cages]
    assert [row["variant"] for row in csv.DictReader(table.splitlines())] == ["killer"]


def test_the_trend_names_the_only_variant_that_was_solved(client, player):
    solve(player, variant="killer")
    client.force_login(player.user)
    assert '#trend" aria-current="true">Killer</a>' in client.get("/u/Ada/").text
