"""The pages that a device keeps, and the worker's script."""

import pytest

from front.models import Site
from front.shells import TEMPLATES
from solves.models import Attempt
from tests import factories

pytestmark = pytest.mark.django_db
KEPT = [*(f"/offline/{name}/" for name in TEMPLATES), "/offline/learn/", "/offline/learn/x_wing/"]


def test_a_kept_page_is_the_same_for_a_player_as_for_a_stranger(client):
    for_strangers = [client.get(path).text for path in KEPT]
    client.force_login(factories.make_player("Olga").user)
    client.post("/start/", {"game": factories.make_game().code})
    assert [client.get(path).text for path in KEPT] == for_strangers
    assert not any("csrfmiddlewaretoken" in page for page in for_strangers)


def test_a_kept_page_is_in_the_language_asked_for_or_else_the_browsers(client):
    for path in KEPT:
        assert 'lang="zh-hans"' in client.get(path, {"language": "zh-hans"}).text[:100]
        assert 'lang="en"' in client.get(path, {"language": "nonsense"}).text[:100]


def test_the_worker_changes_with_the_text_of_a_shell_and_not_otherwise(client):
    first = client.get("/sw.js")
    assert first["Cache-Control"] == "no-cache"
    assert client.get("/sw.js", headers={"If-None-Match": first["ETag"]}).status_code == 304
    Site.objects.create(name="Puzzle corner")
    assert client.get("/sw.js").text != first.text


def test_a_start_by_the_worker_is_answered_with_the_board_and_its_address(client):
    form = {"game": factories.make_game().code}
    reply = client.post("/start/", form, headers={"Sudoku-Page": "inline"})
    assert reply["Content-Location"] == Attempt.objects.get().get_absolute_url()
    assert 'id="state"' in reply.text
    assert "no-store" in reply["Cache-Control"]
