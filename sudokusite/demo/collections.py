"""Made-up collections: one that the first player sent to friends, and one that is featured."""

from datetime import datetime

from accounts.models import Player
from game_collections.editing import create_collection
from game_collections.models import Collection, Play
from games.models import Game
from solves.models import Attempt
from sudokusite.demo.people import Person

GAMES = 5
PLAYS = 20


def make_collections(people: list[Person], stock: list[Game], made: datetime) -> None:
    owner, games = Player.objects.get(pk=people[0].id), stock[: 2 * GAMES]
    words = {"title": "Demo pack for friends", "note": "One for each working day."}
    sent = create_collection(owner, words, games[:GAMES])
    attempts = Attempt.objects.filter(game__in=games[:GAMES]).order_by("pk")[:PLAYS]
    Play.objects.bulk_create(Play(collection=sent, attempt=attempt) for attempt in attempts)
    words = {"title": "Demo coffee break", "author": "The demo"}
    featured = create_collection(owner, words, games[-GAMES:])
    Collection.objects.update(created_at=made, changed_at=made)
    Collection.objects.filter(pk=featured.pk).update(featured_at=made)
