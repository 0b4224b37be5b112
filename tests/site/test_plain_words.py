"""Players read none of the words that only the code and the admin need."""

import re

import pytest
from django.conf import settings
from django.test import Client
from django.utils.html import strip_tags

from tests import factories
from tests.site.test_routes import TABLE, addresses
from tests.site.world import World

JARGON = {
    "en": r"(?i:\b(?:dealt|we deal|score|proven|median|percentile)\b)|÷|\bDaily\s+Day\b",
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
