"""A made-up class of the first player's. Its cards' codes are not kept, so make new ones."""

from accounts.models import Player
from classes.cards import new_code
from classes.pupils import enrol
from clubs.assignments import assign
from clubs.models import Club
from game_collections.models import Collection
from sudokusite.demo.people import Person

NAMES = ("Demo pupil A", "Demo pupil B", "Demo pupil C")


def make_class(people: list[Person]) -> None:
    player = Player.objects.get(pk=people[0].id)
    club = Club.objects.create(name="Demo class of pupils", kind=Club.Kind.CLASS)
    teacher = club.memberships.create(player=player, is_owner=True)
    enrol(teacher, NAMES, [new_code() for _name in NAMES])
    assign(teacher, Collection.objects.filter(owner=player).earliest("pk"))
