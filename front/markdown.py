"""Turns a host's Markdown into HTML that can run no script."""

import re
from itertools import pairwise
from unicodedata import east_asian_width

from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
SAFE_SCHEMES = {"http", "https", "mailto", "tel"}
DEEPEST_HEADING = 6


class HostMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """The library only refuses a few known schemes. It has percent-encoded `url` by now."""
        scheme = SCHEME.match(url)
        return scheme is None or scheme[1].lower() in SAFE_SCHEMES


def _cjk_emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after `**Note:**`, and Chinese has none.

    So beside a wide character, only a space on the inner side keeps asterisks from emphasising.
    """
    start, earlier = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] == "*" and {"W", "F"} & {east_asian_width(before), east_asian_width(after)}:
        for delimiter in state.delimiters[earlier:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def to_html(text: str, *, anchors: bool = False) -> SafeString:
    """With `anchors`, each heading gets an id. A host's could clash with the page's own."""
    # Pages load nothing from other hosts, so an image becomes a link.
    parser = HostMarkdown("commonmark", {"html": False}).enable("table").disable("image")
    parser.inline.ruler.at("emphasis", _cjk_emphasis)
    tokens = parser.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    # The page's own title is its only first-level heading.
    if any(heading.tag == "h1" for heading in headings):
        for heading in headings:
            heading.tag = f"h{min(int(heading.tag[1]) + 1, DEEPEST_HEADING)}"
    if anchors:
        for token, inline in pairwise(tokens):
            if token.type == "heading_open":
                token.attrs["id"] = slugify(inline.content)
    for token in tokens:
        # A table's alignment is an inline style, which the content security policy refuses.
        token.attrs.pop("style", None)
    return SafeString(parser.renderer.render(tokens, parser.options, {}))
