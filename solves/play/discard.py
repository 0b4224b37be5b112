"""Dropping a game that its player left for a new one before making any move."""

from django.db import transaction

from solves.models import Attempt, Source

# The longest id that is sure to fit the database's integers.
MOST_ID_DIGITS = 18


@transaction.atomic
def discard_untouched(new: Attempt, left_id: str) -> None:
    """The game stays marked as seen, so it cannot be ranked after a free look at it."""
    if not (left_id.isascii() and left_id.isdigit() and len(left_id) <= MOST_ID_DIGITS):
        return
    untouched = Attempt.objects.open().filter(source=Source.DEALT, revision=0, helped=False)
    left = untouched.filter(pk=left_id, player=new.player_id).exclude(pk=new.pk)
    # The lock waits for a first move that is being saved, which then keeps the game.
    if attempt := left.select_for_update().first():
        attempt.delete()
