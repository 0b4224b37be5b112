from itertools import product

import pytest

from leaderboards.keys import game_key
from leaderboards.standings import standings
from services.adoption import adopt_guest
from solves.models import Attempt, Seen
from solves.play.finish import give_up
from solves.play.start import mark_seen
from tests.factories import complete, make_guest, solve, start

RANKED, SEEN, SECOND_GO = ("", False), ("seen", False), ("seen", True)
ENDS = ("open", "given up", "solved")


def play(player, game, end, seconds=60):
    attempt = start(player, game)
    if end == "given up":
        give_up(player, attempt.pk)
    elif end == "solved":
        complete(attempt, seconds)
    return attempt


def standing(attempt):
    return Attempt.objects.values_list("unranked_reason", "second_go").get(pk=attempt.pk)


# How the first and the second attempt ended, and what each is after the merge.
ONE_AFTER_THE_OTHER = {
    ("open", "open"): (RANKED, SEEN),
    ("open", "given up"): (SECOND_GO, SEEN),
    ("open", "solved"): (SECOND_GO, SEEN),
    **dict.fromkeys(product(("given up", "solved"), ENDS), (RANKED, SECOND_GO)),
}
# Where the second is the account's solve, it keeps everything.
BEFORE_THE_ACCOUNTS_SOLVE = {"open": SECOND_GO, "given up": SEEN, "solved": SEEN}


@pytest.mark.parametrize("guest_first", [True, False])
@pytest.mark.parametrize("ends", ONE_AFTER_THE_OTHER, ids=" then ".join)
def test_the_later_attempt_loses_its_rank_unless_it_is_the_accounts_solve(
    player, game, ends, guest_first
):
    guest = make_guest()
    one, other = (guest, player) if guest_first else (player, guest)
    attempts = play(one, game, ends[0], 200), play(other, game, ends[1], 100)
    adopt_guest(guest, player)
    expected, times = ONE_AFTER_THE_OTHER[ends], [200_000] if ends[0] == "solved" else []
    if guest_first and ends[1] == "solved":
        expected, times = (BEFORE_THE_ACCOUNTS_SOLVE[ends[0]], RANKED), [100_000]
    assert tuple(map(standing, attempts)) == expected
    assert Attempt.objects.filter(player=player).count() == 2
    assert [place.elapsed_ms for place in standings(game_key(game.pk), None).places] == times


def test_an_answer_that_the_guest_was_shown_leaves_the_accounts_solve_alone(player, game):
    guest = make_guest()
    mark_seen(guest, [game.pk])
    first_seen = Seen.objects.get().at
    Seen.objects.update(with_answer=True)
    earned = solve(player, game=game)
    adopt_guest(guest, player)
    assert standing(earned) == RANKED
    assert Seen.objects.values_list("player", "at", "with_answer").get() == (
        player.pk,
        first_seen,
        True,
    )


def test_an_answer_that_the_account_was_shown_makes_the_guests_solve_a_second_go(player, game):
    guest = make_guest()
    mark_seen(player, [game.pk])
    Seen.objects.update(with_answer=True)
    copied = solve(guest, game=game)
    adopt_guest(guest, player)
    assert standing(copied) == SECOND_GO


def test_the_guests_earlier_solve_stays_ranked_where_the_accounts_has_no_rank(player, game):
    guest = make_guest()
    earned = solve(guest, game=game)
    mark_seen(player, [game.pk])
    later = solve(player, game=game)
    adopt_guest(guest, player)
    assert (standing(earned), standing(later)) == (RANKED, SEEN)


def test_open_games_of_both_are_kept(player, game):
    guest = make_guest()
    start(guest), start(player)
    adopt_guest(guest, player)
    assert Attempt.objects.open().filter(player=player).count() == 2


@pytest.mark.parametrize("end", [complete, lambda attempt: give_up(attempt.player, attempt.pk)])
def test_of_two_open_attempts_at_one_game_the_first_to_end_answers_the_other(player, game, end):
    guest = make_guest()
    earlier, later = start(player, game), start(guest, game)
    adopt_guest(guest, player)
    end(Attempt.objects.get(pk=later.pk))
    assert (standing(earlier), standing(later)) == (SECOND_GO, SEEN)
