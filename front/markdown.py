"""Turns a host's Markdown into HTML that can run no script."""

import re

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
SAFE_SCHEMES = {"http", "https", "mailto", "tel"}
DEEPEST_HEADING = 6


class HostMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """The library only refuses a few known schemes. It has percent-encoded `url` by now."""
        scheme = SCHEME.match(url)
        return scheme is None or scheme[1].lower() in SAFE_SCHEMES


def to_html(text: str) -> SafeString:
    # Pages load nothing from other hosts, so an image becomes a link.
    parser = HostMarkdown("commonmark", {"html": False}).enable("table").disable("image")
    tokens = parser.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    # The page's own title is its only first-level heading.
    if any(heading.tag == "h1" for heading in headings):
        for heading in headings:
            heading.tag = f"h{min(int(heading.tag[1]) + 1, DEEPEST_HEADING)}"
    for token in tokens:
        # A table's alignment is an inline style, which the content security policy refuses.
        token.attrs.pop("style", None)
    return SafeString(parser.renderer.render(tokens, parser.options, {}))
