"""Every relative link, anchor and picture in the manual leads somewhere."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.servers import ROOT

PAGES = sorted(
    page for folder in (".", "docs", "benchmarks") for page in (ROOT / folder).glob("*.md")
)


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings: in lower case, unpunctuated, with hyphens for spaces."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", rendered(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def broken_links(page):
    broken = []
    for link in re.findall(r'<(?:a href|img src)="(.*?)"', rendered(page)):
        url = urlsplit(unquote(link))
        if url.scheme:
            continue
        target = page.parent / url.path if url.path else page
        if not target.exists() or (url.fragment and url.fragment not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_page_anchor_or_picture_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A site's `name`\n\n"
        "[good](#a-sites-name) [good](page.md#a-sites-name) [outside](https://example.org/x)\n"
        '[page](gone.md) [anchor](page.md#gone) ![picture](gone.png) <img src="gone.jpg">\n'
    )
    assert broken_links(page) == ["gone.md", "page.md#gone", "gone.png", "gone.jpg"]
