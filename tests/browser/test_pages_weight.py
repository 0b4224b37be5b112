"""The play page's bytes, from a real `serve`: only that compresses and hashes static files."""

import re
from urllib.request import Request, urlopen

import pytest

from tests.browser.board import Board
from tests.browser.transfer import FIRST_VISIT_BYTES, two_visits
from tests.scratch_site import running_site

# The home page and the files that a board does not need too.
HOME_BYTES = 8_500


@pytest.fixture(scope="module")
def site():
    with running_site("--workers", "1") as running:
        yield running


@pytest.fixture(scope="module", params=["en-US", "zh-CN"])
def visits(request, browser, site):
    return two_visits(browser, site.url, request.param)


def test_a_first_visit_takes_at_most_50_kb_all_from_the_site(site, visits):
    first, _ = visits
    assert {"css", "js", "svg"} <= {each.url.rpartition(".")[2] for each in first}
    assert all(each.url.startswith(f"{site.url}/") and each.body > 0 for each in first)
    assert sum(each.body for each in first) <= FIRST_VISIT_BYTES


def test_coming_by_way_of_home_adds_little(site, visits):
    def size(path):
        headers = {"Accept-Encoding": "gzip", "Accept-Language": "zh-CN"}
        with urlopen(Request(site.url + path, headers=headers)) as response:
            return len(response.read())

    first, _ = visits
    files = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', site.get("/").read().decode()))
    own = files - {each.url.removeprefix(site.url) for each in first}
    assert any("home" in path for path in own)
    assert sum(size(path) for path in ["/", *own]) <= HOME_BYTES


def test_a_second_visit_fetches_the_page_and_no_static_file(visits):
    _, second = visits
    assert "/play/" in second[0].url
    assert [each.url for each in second if "/static/" in each.url] == []


def test_a_move_is_played_and_kept_with_the_minified_scripts(browser, site):
    with browser.new_context(base_url=site.url, locale="en-US", has_touch=True) as context:
        board = Board.start(context.new_page())
        script = board.page.locator("script[type=module][src]").first.get_attribute("src")
        assert "\n  " not in context.request.get(script).text()
        cell = board.blanks()[0]
        board.enter(cell, 5)
        board.wait_until_saved()
        board.reload()
        assert str(board.read()[cell]) == "5"
