"""Players read none of the words that only the code and the admin need."""

import re

import pytest
from django.conf import settings
from django.http import HttpResponse
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from accounts.models import User
from core.middleware import SentenceSpacingMiddleware
from tests import factories
from tests.site.test_routes import TABLE, addresses
from tests.site.world import World

JARGON = {
    "en": r"(?i:\b(?:shapes?|dealt|we deal|score|proven|median|percentile)\b)|÷|\bDaily\s+Day\b",
    "zh-hans": r"随机出题|难度分|可信分|中位数|÷|每日一题\s+日榜",
}
ONLY_ONCE_KNOWN = {"en": "minutes? for you", "zh-hans": "你大约需要"}


def words_of(response):
    return strip_tags(re.sub(r"(?s)<script.*?</script>", "", response.text).replace("<", " <"))


@pytest.mark.parametrize("language", JARGON)
def test_no_page_has_jargon_for_a_player_or_a_newcomer(db, language):
    world = World()
    factories.make_game()
    factories.solve(world.owner, 100)
    olga, newcomer = Client(), Client()
    olga.force_login(world.owner.user)
    own = olga.post("/own/", {"puzzle": factories.make_game(seed="own").puzzle})
    paths = {own.url}
    for route, statuses in TABLE.items():
        if not route.startswith("api/") and statuses["GET"] != ["405"]:
            paths |= addresses(world, route)
    found, read = {}, 0
    for client, unwanted in [
        (olga, JARGON[language]),
        (newcomer, f"{JARGON[language]}|{ONLY_ONCE_KNOWN[language]}"),
    ]:
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        for path in sorted(paths):
            response = client.get(path)
            if response.status_code == 200 and "text/html" in response["Content-Type"]:
                read += 1
                if words := re.findall(unwanted, words_of(response)):
                    found[path] = words
    assert found == {}
    assert read > 60


def gaps_in(response):
    """Each Chinese stop that a browser would show with a space after it."""
    html = re.sub(r"(?s)<(script|textarea)\b.*?</\1>", "", response.text)
    inline = re.sub(r"</?(a|b|bdi|em|small|span|strong|time)\b[^>]*>", "", html)
    return re.findall(r".{,12}[。！？：，]\s+[^\s<]", inline)


@pytest.mark.slow
def test_no_page_has_a_space_after_a_chinese_stop(db):
    world = World()
    paths = {
        path
        for route, statuses in TABLE.items()
        if not route.startswith("api/") and statuses["GET"] != ["405"]
        for path in addresses(world, route)
    }
    found, stops = {}, 0
    for user in (None, world.owner.user, User.objects.create_superuser("chief")):
        client = Client(headers={"Accept-Language": "zh-hans"})
        if user:
            client.force_login(user)
        for path in sorted(paths):
            response = client.get(path)
            if "text/html" in response.get("Content-Type", ""):
                stops += response.text.count("。")
                found |= {path: gaps} if (gaps := gaps_in(response)) else {}
    assert found == {}
    assert stops > 500


@pytest.mark.parametrize(
    "written",
    [
        "<textarea>好。\n好</textarea>",
        '<input value="好。 好">',
        "好。<bdi>好。 好</bdi>",
        '好。<span dir="auto">好。\n好</span>',
        '<script>"好。 好"</script>',
    ],
)
def test_what_people_wrote_keeps_its_spaces(rf, written):
    page = HttpResponse(f'{written}<b>好。</b>\n <a href="/" id="a">好</a>')
    with translation.override("zh-hans"):
        sent = SentenceSpacingMiddleware(lambda _request: page)(rf.get("/"))
    assert sent.content.decode() == f'{written}<b>好。</b><a href="/" id="a">好</a>'
