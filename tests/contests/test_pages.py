"""The contest pages as a browser without scripts uses them."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone
from PIL import Image

from accounts.models import Player, User
from contests.models import Contest, Entrant

pytestmark = pytest.mark.django_db

NEW = "/contests/new/"
WISH = {"variant": "4x4", "level": "easy", "minutes": "20", "nickname": "Hana"}


@pytest.fixture
def url(client):
    """A contest that `client` hosts."""
    return client.post(NEW, WISH).url


def joined(url, nickname):
    guest = Client()
    assert guest.post(url, {"do": "join", "nickname": nickname}).url == url
    return guest


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_form_as_it_comes_makes_a_contest(client, language):
    form = client.get(NEW, headers={"Accept-Language": language}).context["form"]
    reply = client.post(NEW, {field.name: field.value() or "" for field in form})
    contest = Contest.objects.get()
    assert reply.url == contest.get_absolute_url()
    assert (contest.variant, contest.level_id, contest.minutes) == ("classic", "easy", 20)


def test_a_form_that_is_sent_twice_makes_one_contest(client):
    wish = WISH | {"csrfmiddlewaretoken": str(client.get(NEW).context["csrf_token"])}
    assert client.post(NEW, wish).url == client.post(NEW, wish).url
    assert Contest.objects.count() == 1


@pytest.mark.parametrize(
    ("field", "wish"),
    [
        ("starts_at", {"starts_at": "2020-01-01T10:00"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59", "zone": "America/Lima"}),
        ("starts_at", {"starts_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"}),
        ("starts_at", {"starts_at": "2090-01-01T10:00", "zone": "Mars/Olympus"}),
        ("level", {"level": "master"}),
        ("minutes", {"minutes": "0"}),
        ("nickname", {"nickname": "admin"}),
    ],
)
def test_a_refused_wish_names_its_field_and_keeps_what_was_typed(client, field, wish):
    reply = client.post(NEW, WISH | wish)
    form = reply.context["form"]
    assert (reply.status_code, list(form.errors)) == (400, [field])
    assert form.errors[field][0] in reply.text
    assert f'value="{wish[field]}"' in reply.text
    assert not Contest.objects.exists()
    assert not Player.objects.exists()


def test_a_taken_nickname_is_kept_in_its_field_and_makes_no_guest(url):
    reply = Client().post(url, {"do": "join", "nickname": "HANA"})
    assert (reply.status_code, list(reply.context["form"].errors)) == (400, ["nickname"])
    assert 'value="HANA"' in reply.text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("action", ["start", "end", "remove"])
def test_only_the_host_has_the_hosts_buttons(url, action):
    sent = {"do": action, "entrant": Entrant.objects.get().pk}
    for other in (Client(), joined(url, "Bo")):
        reply = other.post(url, sent)
        assert reply.status_code == 403
        assert "host" in reply.context["problem"]


def test_the_host_removes_a_player_and_calls_the_contest_off(client, url):
    guest = joined(url, "Bo")
    client.post(url, {"do": "remove", "entrant": Entrant.objects.get(nickname="Bo").pk})
    assert "removed" in guest.get(url).context["facts"]
    client.post(url, {"do": "end"})
    assert "cancelled" in guest.get(url).context["facts"]
    assert Client().post(url, {"do": "join", "nickname": "Late"}).status_code == 409


def test_a_nickname_stays_text_and_can_be_reported(client, url):
    joined(url, "<script>x")
    page = client.get(url).text
    assert "<script>x" not in page
    assert "&lt;script&gt;x" in page
    client.force_login(User.objects.create_user("olga"))
    assert "/report/?contest=" in client.get(url).text


def test_the_link_has_a_preview_and_no_page_holds_the_game(url):
    Contest.objects.update(starts_at=timezone.now() - timedelta(seconds=1))
    game = Contest.objects.get().game
    reply = Client().get(url)
    assert not [text for text in (game.puzzle, game.answer, game.code) if text in reply.text]
    assert 'og:title" content="Join a live Sudoku contest: 4×4 · Easy"' in reply.text
    picture = Client().get(reply.context["picture_url"])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)


def test_only_a_clubs_owner_gets_its_form(client):
    assert client.get(f"{NEW}?club=nosuch").status_code == 404


@pytest.mark.parametrize("question", ["Call the contest off?", "Remove <bdi>Bo</bdi>?"])
def test_the_hosts_buttons_ask_first(client, url, question):
    guest = joined(url, "Bo")
    asked = {"ask": "end" if "off" in question else "remove"}
    asked["entrant"] = Entrant.objects.get(nickname="Bo").pk
    assert not re.search('name="do" value="(end|remove)"', client.get(url).text)
    assert question in client.get(url, asked).text
    assert question not in guest.get(url, asked).text
    assert guest.get(url).context["facts"] >= {"lobby", "joined"}


def test_agreeing_to_call_a_contest_off_does_not_end_one_that_has_started_since(client, url):
    page = client.get(url, {"ask": "end"}).text
    fields = dict(re.findall('name="(do|unstarted)" value="(.*?)"', page))
    Contest.objects.update(starts_at=timezone.now())
    assert "has started since" in client.post(url, fields).text
    assert Contest.objects.get().ended_at is None


def test_a_host_can_watch_from_the_form_and_then_play_too(client):
    url = client.post(NEW, WISH | {"watch": "on"}).url
    assert client.get(url).context["rows"] == []
    client.post(url, {"do": "join", "nickname": "Hana"})
    assert [row["name"] for row in client.get(url).context["rows"]] == ["Hana"]


@pytest.mark.parametrize(("by_api", "again"), [(False, "Bo"), (False, "Bob"), (True, "Bo")])
def test_joining_again_after_a_lost_reply_gives_the_same_row(url, by_api, again):
    guest = Client()
    guest.get(url)
    for nickname in ("Bo", again):
        guest.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if by_api:
            path = f"/api/v1/contests/{Contest.objects.get().code}/join/"
            guest.post(path, {"nickname": nickname}, content_type="application/json")
        else:
            guest.post(url, {"do": "join", "nickname": nickname})
    page = guest.get(url).context
    assert [row["name"] for row in page["rows"]] == ["Hana", again]
    assert "joined" in page["facts"]

    stranger = Client()
    stranger.get(url)
    assert stranger.post(url, {"do": "join", "nickname": again}).status_code == 400
