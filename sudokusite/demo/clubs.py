"""Made-up clubs."""

from datetime import datetime
from operator import attrgetter
from random import Random

from clubs.models import Club, Membership
from games.models import Game
from sudokusite.demo.people import Person

KINDS = ("family", "office", "class", "book club", "commuters")
ACCOUNTS_A_CLUB = 50


def make_clubs(people: list[Person], games: list[Game], made: datetime, random: Random) -> None:
    """The first player owns a club of the keenest players, and is a member of one more."""
    first, *others = (person for person in people if person.listed)
    keenest = sorted(others, key=attrgetter("attempts"), reverse=True)
    circles = [[first, *keenest[:11]]]
    if others:
        circles.append([*keenest[:12:2], first])
    circles += [
        random.sample(others, random.randint(3, 25)) for _ in range(len(others) // ACCOUNTS_A_CLUB)
    ]
    for number, members in enumerate(circles):
        name = f"Demo {KINDS[number % len(KINDS)]} {number + 1}"
        club = Club.objects.create(name=name, pinned=random.choice(games), created_at=made)
        Membership.objects.bulk_create(
            Membership(club=club, player_id=member.id, is_owner=place == 0, joined_at=made)
            for place, member in enumerate(members)
        )
