"""A class for tests, made through the site's own rules."""

from dataclasses import dataclass

from django.test import Client, RequestFactory

from classes.pupils import create_class
from clubs.assignments import assign
from game_collections.editing import create_collection
from tests import factories


@dataclass
class Pupil:
    member: object
    code: str

    @property
    def player(self):
        return self.member.player

    def browser(self):
        client = Client()
        assert client.post("/pupil/", {"code": self.code}).status_code == 302
        return client


class Classroom:
    """`teacher` is a membership, and `pupils` go by name."""

    def __init__(self, *names, teacher=None):
        player = teacher or factories.make_player(password=factories.PASSWORD)
        self.teacher, cards = create_class(RequestFactory().post("/"), player, "Otters", names)
        self.club = self.teacher.club
        self.url = self.club.get_absolute_url()
        self.api = f"/api/v1{self.url}"
        self.pupils = {card.pupil.username: Pupil(card.pupil, card.code) for card in cards}

    def set_work(self, title="Warm-up", count=2, variant="4x4", due=None):
        """Gives the assignment."""
        games = [
            factories.make_game(seed=f"{title} {number}", variant=variant, status="unlisted")
            for number in range(count)
        ]
        collection = create_collection(self.teacher.player, {"title": title}, games)
        return assign(self.teacher, collection, due)
