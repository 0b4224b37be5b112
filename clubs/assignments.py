"""Giving a club collections to play, and how far a member has got with them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player, shown
from clubs.access import lock_as_leader
from clubs.models import Assignment, Club, Membership
from clubs.refusals import TooManyAssignments
from game_collections.access import UnknownCollection
from game_collections.editing import copy_collection
from game_collections.models import Collection, Item
from game_collections.playing import Row, next_row, rows_of
from games.models import Game
from solves.models import Attempt

MAX_ASSIGNMENTS = 100


@transaction.atomic
def assign(leader: Membership, collection: Collection, due: date | None = None) -> Assignment:
    """Assigning one again only changes its date."""
    leader.player.lock()
    club = lock_as_leader(leader)
    if collection.owner_id != leader.player_id and not _is_assigned(club, collection):
        collection = _own_copy(leader.player, club, collection)
    if not Collection.objects.select_for_update(no_key=True).filter(pk=collection.pk).first():
        raise UnknownCollection
    assignment, is_new = club.assignments.update_or_create(
        collection=collection, defaults={"due": due}
    )
    if is_new and club.assignments.count() > MAX_ASSIGNMENTS:
        raise TooManyAssignments(limit=MAX_ASSIGNMENTS)
    return assignment


def _is_assigned(club: Club, collection: Collection) -> bool:
    return club.assignments.filter(collection=collection).exists()


def _own_copy(player: Player, club: Club, original: Collection) -> Collection:
    """So that no outsider can change what the club is shown, or take it away."""
    words, games = original.words, original.games()
    assigned = Collection.objects.filter(pk__in=club.assignments.values("collection"), **words)
    copy = next((one for one in assigned if one.games() == games), None)
    return copy or copy_collection(player, original)


def keep_assignments(heir: Membership, leaver_id: int) -> None:
    """The locked club goes on with copies of the collections of one who leaves or is hidden."""
    theirs = Assignment.objects.filter(club=heir.club_id, collection__owner=leaver_id)
    members = Membership.objects.filter(club=heir.club_id).values("player")
    for collection in Collection.objects.filter(pk__in=theirs.values("collection")):
        # A ban may be for these very words.
        collection.words_hidden |= bool(collection.owner and collection.owner.banned)
        copy = copy_collection(heir.player, collection)
        theirs.filter(collection=collection).update(collection=copy)
        collection.plays.filter(attempt__player__in=members).update(collection=copy)


@transaction.atomic
def unassign(leader: Membership, pk: int) -> None:
    """Everyone keeps their games. One that has gone already is no error."""
    lock_as_leader(leader).assignments.filter(pk=pk).delete()


def title_of(assignment: Assignment) -> str:
    if assignment.collection:
        return assignment.collection.words["title"]
    return _("The class’s puzzle") if assignment.club.is_class else _("The club’s puzzle")


@dataclass(frozen=True)
class Work:
    """An assignment, as far as one player has got."""

    assignment: Assignment
    rows: list[Row]

    @property
    def title(self) -> str:
        return title_of(self.assignment)

    @property
    def solved(self) -> int:
        return sum(row.is_solved for row in self.rows)

    @property
    def next(self) -> Row | None:
        """The game that is open, or else the first that is left. None when all are over."""
        return next(
            (row for row in self.rows if row.attempt and not row.is_over), next_row(self.rows)
        )


def assignments_of(clubs: Iterable[Club | int]) -> QuerySet[Assignment]:
    """The soonest due comes first, and then the oldest."""
    is_there = Q(collection=None) | shown("collection__owner__")
    assignments = Assignment.objects.filter(is_there, club__in=clubs)
    in_order = assignments.order_by(F("due").asc(nulls_last=True), "pk")
    return in_order.select_related("club", "collection", "game")


def games_of(assignments: list[Assignment]) -> dict[Assignment, list[Game]]:
    """In one query, or none if they are all pins."""
    by_collection: dict[int | None, list[Game]] = defaultdict(list)
    ids = [one.collection_id for one in assignments if one.collection_id]
    for item in Item.objects.filter(collection__in=ids).select_related("game"):
        by_collection[item.collection_id].append(item.game)
    return {
        one: [one.game] if one.game else by_collection[one.collection_id] for one in assignments
    }


def work_of(player: Player, clubs: Iterable[Club | int]) -> list[Work]:
    games = games_of(list(assignments_of(clubs)))
    ids = {game.pk for some in games.values() for game in some}
    attempts = list(Attempt.objects.filter(player=player, game__in=ids))
    return [Work(assignment, rows_of(some, attempts)) for assignment, some in games.items()]


def everyones_work(
    assignment: Assignment, members: list[Membership]
) -> list[tuple[Membership, Work]]:
    """For a leader. Whoever has solved least comes first."""
    games, attempts = games_of([assignment])[assignment], defaultdict(list)
    players = [member.player_id for member in members]
    for attempt in Attempt.objects.filter(player__in=players, game__in=games):
        attempts[attempt.player_id].append(attempt)
    rows = [(one, Work(assignment, rows_of(games, attempts[one.player_id]))) for one in members]
    return sorted(rows, key=lambda row: (row[1].solved, row[0].username.casefold()))
