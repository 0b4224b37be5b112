"""The host's name, contact and pages, and what search engines are told."""

import re
from datetime import timedelta
from html.parser import HTMLParser
from urllib.robotparser import RobotFileParser

import pytest
from defusedxml.ElementTree import fromstring
from django.contrib.auth.models import Permission
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.utils import timezone

from core import errors
from front import identity
from front.markdown import to_html
from front.models import MAX_PAGE_LENGTH, Page, Site
from sudokusite import housekeeping
from tests import factories
from tests.clock import at

pytestmark = pytest.mark.django_db
ADD_PAGE = "/admin/front/page/add/"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def tags(html, name):
    return [attributes for tag, attributes in Tags(html).found if tag == name]


def links(html):
    return [link["href"] for link in tags(html, "a")]


def save_site(host, **fields):
    return host.post(host.get("/admin/front/site/").url, fields)


def test_the_name_reaches_titles_the_manifest_previews_and_mail_as_text(admin_client, client):
    assert save_site(admin_client, name="Tom & <Jo> 数独").status_code == 302
    escaped = "Tom &amp; &lt;Jo&gt; 数独"
    home = client.get("/").text
    assert escaped in re.search("<title>(.*)</title>", home)[1]
    assert escaped in re.search("<header.*</header>", home, re.DOTALL)[0]
    assert client.get("/manifest.webmanifest").json()["name"] == "Tom & <Jo> 数独"
    preview = tags(client.get(factories.make_game().get_absolute_url()).text, "meta")
    assert {"property": "og:site_name", "content": "Tom & <Jo> 数独"} in preview
    assert "Tom & <Jo> 数独" in render_to_string("accounts/reset_mail.txt")


@pytest.mark.parametrize(
    ("contact", "link"),
    [("a?b@example.org", "mailto:a%3Fb@example.org"), ("https://example.org/us",) * 2],
)
def test_the_footer_links_to_the_contact(admin_client, client, contact, link):
    save_site(admin_client, contact=contact)
    assert link in links(client.get("/").text)


def test_a_bad_name_or_contact_is_refused_at_its_field(admin_client):
    bad = {
        "name": ["x" * 41, "two\nlines", "a\u202eb", "\u200b", "\u3164", "a\x00"],
        "contact": ["javascript:alert(1)", "ftp://example.org", "example.org", "https://"],
    }
    for field, values in bad.items():
        for value in values:
            form = save_site(admin_client, **{field: value}).context["adminform"].form
            assert list(form.errors) == [field], value
    assert identity.current_identity() == identity.Identity()


def test_only_a_superuser_may_change_the_site(client, curator):
    curator.user.user_permissions.set(Permission.objects.filter(content_type__app_label="front"))
    Site.objects.create()
    client.force_login(curator.user)
    for path in ("site/", "site/1/change/", "page/", "page/add/"):
        assert client.post(f"/admin/front/{path}", {"name": "Mine"}).status_code == 403
    assert "/admin/front/" not in client.get("/admin/").text


def test_the_name_is_read_once_and_again_when_it_has_grown_old(django_assert_max_num_queries):
    Site.objects.create(name="First")
    assert identity.site_name() == "First"
    # As by another worker, which sends this one no signal.
    Site.objects.update(name="Second")
    with django_assert_max_num_queries(0):
        assert identity.site_name() == "First"
    identity.memory.until -= identity.KEPT_SECONDS
    assert identity.site_name() == "Second"


def test_pages_keep_the_name_while_the_database_is_down(client, rf):
    Site.objects.create(name="Maple")
    identity.site_name()
    identity.forget()
    tried = []

    def fail(_execute, sql, *_rest):
        tried.append(sql)
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert "Maple" in errors.server_error(rf.get("/")).text
        assert tried == []
        for _ in range(2):
            assert "Maple" in client.get("/nothing/").text
    assert len(tried) == 1


def test_terms_are_linked_from_the_footer_and_sign_up_once_written(admin_client, client):
    assert client.get("/terms/").status_code == 404
    assert "/terms/" not in links(client.get("/").text)
    admin_client.post(ADD_PAGE, {"kind": "terms", "language": "en", "text": "Be **kind**."})
    assert "<strong>kind</strong>" in client.get("/terms/").text
    sign_up = client.get("/accounts/signup/").text
    for part in ("main", "footer"):
        shown = re.search(f"<{part}.*</{part}>", sign_up, re.DOTALL)[0]
        assert {"/about/", "/privacy/", "/terms/"} <= set(links(shown))


def test_a_page_is_in_the_readers_language_or_falls_back_to_another(client):
    Page.objects.create(kind="about", language="zh-hans", text="枫叶学校")
    page = client.get("/about/").text
    assert "枫叶学校" in page
    assert "not been written in your language" in page
    Page.objects.create(kind="about", language="en", text="Maple School")
    assert "Maple School" in client.get("/about/?lang=%00").text
    assert "枫叶学校" in client.get("/about/", headers={"Accept-Language": "zh-CN"}).text


def test_a_second_or_overlong_page_is_refused_and_its_text_kept(admin_client):
    page = {"kind": "about", "language": "en"}
    longest = "数" * MAX_PAGE_LENGTH
    assert "at most 50000" in admin_client.post(ADD_PAGE, page | {"text": longest + "!"}).text
    assert admin_client.post(ADD_PAGE, page | {"text": longest}).status_code == 302
    again = admin_client.post(ADD_PAGE, page | {"text": "My second try"}).text
    assert "exists in this language already" in again
    assert "My second try" in again


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) <javascript:alert(1)>",
        "[a](data:image/png;base64,AA) ![b](data:text/html,x) [c](blob:x)",
        "[a][b]\n\n[b]: <  javascript:alert(1)>",
    ],
)
def test_markup_and_unsafe_links_stay_text(text):
    assert {tag for tag, _attributes in Tags(to_html(text)).found} == {"p"}


def test_markdown_gives_safe_links_and_headings_below_the_title():
    html = to_html("# Us\n\n[a](/learn/) <a@example.org> ![b](https://example.org/b.png)")
    assert links(html) == ["/learn/", "mailto:a@example.org", "https://example.org/b.png"]
    assert "<h2>Us</h2>" in html


def test_the_built_in_privacy_text_stays_until_the_host_replaces_it(client):
    site = Site.objects.create(lists_stored_data=False)
    assert "What this site stores</h2>" in client.get("/privacy/").text
    Page.objects.create(kind="privacy", language="en", text="Ours")
    assert "What this site stores</h2>" not in client.get("/privacy/").text
    site.delete()
    assert "What this site stores</h2>" in client.get("/privacy/").text


def test_addresses_are_erased_once_their_limits_are_spent(client):
    def stored():
        with connection.cursor() as cursor:
            cursor.execute('SELECT cache_key FROM core_cache UNION SELECT "key" FROM core_counter')
            return {key.split(":")[0] for (key,) in cursor.fetchall() if "127.0.0.1" in key}

    client.post("/accounts/login/", {"login": "nobody", "password": "wrong"})
    client.post("/start/", {"game": factories.make_game().code})
    assert len(stored()) == 2
    housekeeping.step()
    assert stored()
    with at(timezone.now() + timedelta(minutes=11)):
        housekeeping.step()
    assert stored() == set()


def test_every_page_in_the_sitemap_is_open_to_crawlers_and_described(client, settings):
    settings.SUDOKU_PUBLIC_URL = site = "https://sudoku.example"
    Page.objects.create(kind="terms", language="en", text="Be kind.")
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.site_maps() == [f"{site}/sitemap.xml"]
    assert not robots.can_fetch("*", f"{site}/u/ada/")
    assert robots.can_fetch("*", f"{site}/g/abc/picture.png")
    urls = [url.text for url in fromstring(client.get("/sitemap.xml").content).findall("*/{*}loc")]
    assert {f"{site}/", f"{site}/terms/", f"{site}/learn/x_wing/"} <= set(urls)
    descriptions = set()
    for url in urls:
        page = client.get(url.removeprefix(site))
        assert page.status_code == 200
        assert robots.can_fetch("*", url)
        [meta] = [meta for meta in tags(page.text, "meta") if meta.get("name") == "description"]
        descriptions.add(meta["content"])
    assert len(descriptions) == len(urls)


def test_the_picker_offers_every_other_language(client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    page = client.get("/how-to-play/", headers={"Accept-Language": "de"}).text
    offered = [tag["value"] for tag in tags(page, "button") if tag.get("name") == "language"]
    assert offered == [code for code, _name in settings.LANGUAGES if code != "de"]
    assert ">English<" in page


def test_the_picture_follows_a_change_of_name(client):
    path = f"{factories.make_game().get_absolute_url()}picture.png"
    unnamed = client.get(path).content
    Site.objects.create(name="Maple")
    assert client.get(path).content != unnamed
