import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.techniques import TECHNIQUES, cages
from games.learn.catalogue import worked_example
from tests.factories import set_rules

pytestmark = pytest.mark.django_db

LINKED = ("empty_rectangle", "xy_wing", "xyz_wing", "w_wing")


def drawn(page, kind):
    """The candidates that the diagram marks so, worked out from where it draws them."""
    pattern = rf'<g class="{kind}" transform="translate\((\d+) (\d+)\)">.*?>(\d)</text>'
    found = re.findall(pattern, page, re.DOTALL)
    return {(int(y) // 60 * 9 + int(x) // 60, int(digit)) for x, y, digit in found}


def test_the_index_links_every_technique_in_order(client):
    linked = re.findall(r'href="/learn/(\w+)/"', client.get("/learn/").text)
    assert linked == [*TECHNIQUES, *cages.NAMES]


def test_levels_with_the_same_techniques_share_a_heading(client):
    headings = re.findall(r"</span>([^<]+)</h2>", client.get("/learn/").text)
    assert headings == ["Easy and Medium", "Hard", "Expert", "Master"]


@pytest.mark.parametrize("technique", [*TECHNIQUES, *cages.NAMES])
def test_a_lesson_draws_its_example_and_offers_practice(client, technique):
    page = client.get(f"/learn/{technique}/").text
    step = worked_example(technique).step
    assert drawn(page, "removed") == set(step.eliminations)
    assert drawn(page, "placed") == set(step.placements)
    assert ('class="weak"' in page) == (bool(step.chain) or technique in LINKED)
    assert f'name="practice" value="{technique}"' in page


def test_next_leads_through_every_lesson_and_previous_leads_back(client):
    paths = [f"/learn/{name}/" for name in TECHNIQUES]
    pages = "".join(client.get(path).text for path in paths)
    assert re.findall(r'rel="next" href="(.*?)"', pages) == paths[1:]
    assert re.findall(r'rel="prev" href="(.*?)"', pages) == paths[:-1]


def test_reading_writes_nothing(client):
    with CaptureQueriesContext(connection) as queries:
        client.get("/learn/")
        client.get("/learn/x_wing/")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("name", ["trial", "x-wing", "%00"])
def test_an_unknown_technique_is_not_found(client, name):
    response = client.get(f"/learn/{name}/")
    assert response.status_code == 404
    assert "no technique" in response.text


def test_the_api_lists_the_techniques_at_the_sites_levels(client):
    set_rules("hard", tier=TECHNIQUES["x_wing"].tier)
    results = client.get("/api/v1/techniques/").json()["results"]
    assert [each["technique"] for each in results] == list(TECHNIQUES)
    assert results[10] == {
        "technique": "x_wing",
        "name": "X-Wing",
        "summary": (
            "Find two rows where a digit fits only the same two columns, or the other way round."
        ),
        "level": "hard",
        "url": "/learn/x_wing/",
    }


@pytest.mark.parametrize(
    ("technique", "needed"), [("hidden_single", False), ("naked_single", False), ("pointing", True)]
)
def test_a_lesson_shows_and_explains_candidates_only_if_it_needs_them(client, technique, needed):
    page = client.get(f"/learn/{technique}/").text
    assert bool(drawn(page, "note")) == ("The small digits" in page) == needed
    assert bool(drawn(page, "ruling")) != needed
