"""Reads a page as a visitor does: its words, links, buttons and tables, whatever the markup."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client

from accounts.players import GUEST_KEY

VOID = {"br", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    @property
    def text(self):
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return " ".join(" ".join(parts).split())

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if child.tag in tags:
                    yield child
                yield from child.all(*tags)

    def links(self, name=None):
        """The addresses of the links with this name, or of all."""
        return [link.attributes["href"] for link in self.all("a") if name in (None, link.text)]

    def form_data(self, button_name):
        """What pressing this button sends, or None if there is no such button."""
        for button in self.all("button"):
            if button.text == button_name:
                return {button.attributes["name"]: button.attributes["value"]}
        return None

    @property
    def rows(self):
        return [
            [cell.text for cell in row.all("td")] for row in self.all("tr") if any(row.all("td"))
        ]

    @property
    def figures(self):
        terms, values = self.all("dt"), (value for value in self.all("dd") if value.text)
        return {term.text: value.text for term, value in zip(terms, values, strict=True)}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.stack = [Element("document", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.stack[-1].children.append(element)
        if tag not in VOID:
            self.stack.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.stack.pop()

    def handle_data(self, data):
        self.stack[-1].children.append(data)


def client_of(player):
    """A browser in which this account or guest is the player. None makes a new visitor."""
    client = Client()
    if player and player.user:
        client.force_login(player.user)
    elif player:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    return client


def read(player, url):
    """The main part of a page, as this player sees it."""
    reply = client_of(player).get(url, follow=True)
    assert reply.status_code == 200
    parser = _Parser()
    parser.feed(reply.text)
    return next(parser.stack[0].all("main"))
