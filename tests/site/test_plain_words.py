"""Players read none of the words that only the code and the admin need."""

import re

import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.utils.html import strip_tags

from accounts.models import User
from tests import factories
from tests.route_walk import TABLE, addresses
from tests.world import World

JARGON = {
    "en": r"(?i:\b(?:shapes?|dealt|we deal|score|proven|median|percentile)\b)|÷|\bDaily\s+Day\b",
    "zh-hans": r"随机出题|难度分|可信分|中位数|÷|每日一题\s+日榜",
}
ONLY_ONCE_KNOWN = {"en": "minutes? for you", "zh-hans": "你大约需要"}


def words_of(response):
    return strip_tags(re.sub(r"(?s)<script.*?</script>", "", response.text).replace("<", " <"))


@pytest.mark.slow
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
    """Each Chinese stop that shows with a space after it, but for the separator in a title."""
    html = re.sub(r"(?s)<(script|textarea)\b.*?</\1>", "", response.text)
    inline = re.sub(r"</?(a|b|bdi|em|small|span|strong|time)\b[^>]*>", "", html)
    return re.findall(r".{,12}[。！？：，]\s+[^\s<·]", inline)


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


def test_every_template_joins_the_sentences_that_follow_each_other():
    """Also those that only a rare state shows. `{% filter join_sentences %}` mends a find."""
    sentence = r"""[.!?:](?:["'] %}|(?:</\w+>)?\s*{% endblocktranslate %})(?:</(?:strong|b)>)?"""
    branch = r"{% (?:if [^%]*|endif) %}"
    follower = r"{% (?:block)?translate|{{|<a |<strong>"
    gap = re.compile(rf"{sentence}(?:{branch})*\s(?:\s|{branch})*(?:{follower}).{{,50}}")
    found = []
    for path in (settings.BASE_DIR / "templates").rglob("*.html"):
        source = path.read_text("utf-8")
        loose = re.sub(r"(?s){% filter join_sentences %}.*?{% endfilter %}", "", source)
        found += [(path.name, words) for words in gap.findall(loose)]
    assert found == []


def test_joining_sentences_leaves_english_and_a_name_alone():
    page = Template("{% filter join_sentences %}<b>{{ a }}</b> <bdi>{{ b }}</bdi>{% endfilter %}")
    assert page.render(Context({"a": "好。", "b": "<。 >"})) == "<b>好。</b><bdi>&lt;。 &gt;</bdi>"
    assert page.render(Context({"a": "Yes.", "b": "Al"})) == "<b>Yes.</b> <bdi>Al</bdi>"
