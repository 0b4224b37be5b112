"""Finds a collection for whoever has its link, or for its owner."""

import re

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Forbidden, NotFound
from game_collections.models import Collection
from games.lookup import MAX_LINK_LENGTH, read_code

_LINK = re.compile("/collections/([a-z0-9]+)", re.IGNORECASE)


class UnknownCollection(NotFound):
    code = "unknown_collection"
    detail = _("There are no puzzles at this link. It may be cut short, or they were deleted.")


class NotYours(Forbidden):
    code = "not_owner"
    detail = _("Only the player who made this collection can change it.")


def code_in(text: str) -> str:
    """It takes a code or a link."""
    link = _LINK.search(text[:MAX_LINK_LENGTH])
    return read_code(link[1] if link else text)


def find_collection(code: str) -> Collection:
    collection = Collection.objects.visible().filter(code=code_in(code)).first()
    if collection is None:
        raise UnknownCollection
    return collection


def is_owner(player: Player | None, collection: Collection) -> bool:
    return player is not None and collection.owner_id == player.pk


def own_collection(player: Player | None, code: str) -> Collection:
    collection = find_collection(code)
    if not is_owner(player, collection):
        raise NotYours
    return collection
