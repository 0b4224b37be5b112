"""Deletes a player: out of everyone's sight at once, and then their rows a few at a time."""

from django.db import connection
from django.db.models import Q

from accounts.locks import lock_rows
from accounts.models import Player, User, lock_superusers, revoke_tokens
from clubs.membership import leave_every_club
from contests.access import lock_clubs_and_contests
from contests.ownership import anonymise_entrants
from core.jobs import JobType, State, short_write
from curation.history import forget_reports
from game_collections.ownership import delete_some_withdrawn, withdraw_collections
from leaderboards.record import forget_best_times
from progress.drills import delete_some_rounds
from ratings.record import follow_deleted_solves, forget_rating
from ratings.votes import delete_some_votes
from solves.models import Attempt
from solves.ownership import delete_some_attempts, withdraw_from_challenges


@short_write()
def delete_player(player: Player) -> None:
    """The account goes at once, which frees its name and ends its sessions and tokens.

    The lock waits for a finish in flight, whose rows then go with the rest. Deleting the `User`
    also runs `curation.history.keep_history`, and raises `LastSuperuser` for the last one.
    """
    locked = lock_for_deletion(player.pk).get(player.pk)
    if locked is None:
        return
    # The instance keeps its account, by which the steps tell it from a guest.
    Player.objects.filter(pk=player.pk).update(
        user=None, private=True, off_leaderboards=True, preferences={}
    )
    forget_reports(locked)  # While their contests still name them.
    anonymise_entrants(locked)
    forget_best_times(locked)
    forget_rating(locked)
    leave_every_club(locked)
    # Only now, or their class would take a leaving pupil for a teacher.
    Player.objects.filter(pk=player.pk).update(pupil_name="")
    withdraw_from_challenges(locked)
    withdraw_collections(locked)
    if locked.user_id is not None:
        revoke_tokens(locked.user_id)
        User.objects.filter(pk=locked.user_id).delete()
    _CLEAR.start(player_id=player.pk)


def _clear_some(player_id: int) -> State | None:
    """One step of the job that deletes what nobody else sees, and last the player's own row."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        return None
    more_drills = delete_some_rounds(player)
    more_votes = delete_some_votes(player)
    more_collections = delete_some_withdrawn()
    more_games, solved_game_ids = delete_some_attempts(player)
    follow_deleted_solves(solved_game_ids)
    if more_drills or more_votes or more_collections or more_games:
        return {"player_id": player_id}
    lock_for_deletion(player_id)
    player.delete()
    return None


_CLEAR = JobType("clear_player", _clear_some)


def lock_for_deletion(player_id: int, heir_id: int | None = None) -> dict[int, Player]:
    """Takes every lock for a player, and whoever takes over their games. Gives those who exist."""
    ids = [player_id] if heir_id is None else [player_id, heir_id]
    both = Player.objects.filter(pk__in=ids)
    if connection.features.has_select_for_update:
        lock_rows(both)
        lock_superusers(User.objects.filter(player=player_id))
        lock_clubs_and_contests(*ids)
        changing = Q(player=player_id) | Q(player__in=ids, finished_at=None)
        lock_rows(Attempt.objects.filter(changing))
        # It holds back any new row that refers to them, which the deletion would take with it.
        both.filter(pk=player_id).select_for_update().first()
    return both.in_bulk()
