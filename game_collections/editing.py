"""Making a collection, and what its owner changes about it."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.models import Player
from accounts.new_names import clean_words
from core.limits import charge_storage
from core.refusals import Refusal
from game_collections.access import UnknownCollection
from game_collections.models import MAX_GAMES, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH, Collection, Item
from games.lookup import UnknownGame
from games.models import Game

LIMITS = {"title": MAX_TITLE_LENGTH, "author": MAX_TITLE_LENGTH, "note": MAX_NOTE_LENGTH}
# A row with its indexes, for the storage budget.
COLLECTION_BYTES, ITEM_BYTES = 1000, 75


class TooManyGames(Refusal):
    code = "too_many_games"
    detail = _("A collection holds at most %(most)d puzzles, and this would make %(count)d.")


class NoGames(Refusal):
    code = "no_games"
    detail = _("A collection needs at least one puzzle.")


class NothingChosen(NoGames):
    detail = _("Say how many new puzzles you want, paste some, or tick some of your games.")


def clean(words: Mapping[str, str]) -> dict[str, str]:
    """Those of the title, author and note that are given. Only a title cannot be empty."""
    return {
        name: clean_words(name, words[name], limit, lines=name == "note")
        if words[name].strip() or name == "title"
        else ""
        for name, limit in LIMITS.items()
        if name in words
    }


def check_size(count: int) -> None:
    if count > MAX_GAMES:
        raise TooManyGames(most=MAX_GAMES, count=count)


def charge_for(request: HttpRequest | Request, games: Sequence[Game]) -> None:
    charge_storage(request, COLLECTION_BYTES + ITEM_BYTES * len(games))


def create_collection(owner: Player, words: Mapping[str, str], games: Sequence[Game]) -> Collection:
    words = clean(words)
    with transaction.atomic():
        owner.lock()
        collection = Collection.objects.create(owner=owner, **words)
        _set_games(collection, [game.pk for game in games])
    return collection


def copy_collection(owner: Player, original: Collection) -> Collection:
    """Its words and games were checked when it was made, so nothing here can be refused."""
    copy = Collection.objects.create(owner=owner, **original.words)
    Item.objects.bulk_create(
        Item(collection=copy, game_id=item.game_id, position=item.position)
        for item in original.items.all()
    )
    return copy


def edit(
    owner: Player,
    collection: Collection,
    words: Mapping[str, str],
    *,
    games: Sequence[Game] | None = None,
    add: Sequence[Game] = (),
    remove: str = "",
    move_up: str = "",
) -> None:
    """`games` replaces them all. The others work on today's list, so a stale page undoes nothing.

    `remove` and `move_up` are games' codes.
    """
    words = clean(words)
    with transaction.atomic():
        current = _lock(owner, collection)
        by_code = dict(current.items.values_list("game__code", "game"))
        before = list(by_code.values())
        after = [game.pk for game in games] if games is not None else before
        after = [pk for pk in (*after, *(game.pk for game in add)) if pk != by_code.get(remove)]
        after = list(dict.fromkeys(after))
        if by_code.get(move_up) in after[1:]:
            at = after.index(by_code[move_up])
            after[at - 1], after[at] = after[at], after[at - 1]
        if after == before and all(getattr(current, name) == words[name] for name in words):
            return
        _set_games(current, after)
        Collection.objects.filter(pk=current.pk).update(
            **words,
            changed_at=timezone.now(),
            featured_at=None,
            awaits_curator=current.awaits_curator or current.featured_at is not None,
        )


@transaction.atomic
def delete_collection(owner: Player, collection: Collection) -> None:
    """Its games stay, and so do everyone's solves."""
    _lock(owner, collection).delete()


def _lock(owner: Player, collection: Collection) -> Collection:
    owner.lock()
    current = Collection.objects.select_for_update().filter(pk=collection.pk, owner=owner).first()
    if current is None:
        raise UnknownCollection
    return current


def _set_games(collection: Collection, ids: list[int]) -> None:
    """The owner's lock keeps a curator from scheduling one of them as a daily meanwhile."""
    ids = list(dict.fromkeys(ids))
    if not ids:
        raise NoGames
    check_size(len(ids))
    if Game.objects.reachable().filter(pk__in=ids).count() < len(ids):
        raise UnknownGame
    collection.items.all().delete()
    Item.objects.bulk_create(
        Item(collection=collection, game_id=pk, position=at) for at, pk in enumerate(ids)
    )
