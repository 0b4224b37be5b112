import pytest

from core import jobs
from curation.admin.game_list import figures
from curation.dashboard import dashboard
from curation.sanctions import set_banned
from games.models import Game
from ratings import calibrate, record
from ratings.fit import refit
from ratings.models import Calibration, GameEstimate
from ratings.store import expected_by_level, expected_for_game
from ratings.suggestions import evidence, suggestions
from ratings.table import rating_of
from ratings.votes import vote
from solves.play.finish import give_up
from tests.contests.rooms import Clock
from tests.factories import make_game, make_player, solve, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def ban(django_capture_on_commit_callbacks):
    def ban(*players, banned=True):
        for player in players:
            with django_capture_on_commit_callbacks(execute=True):
                set_banned(player, banned=banned)
        jobs.resume_abandoned()

    return ban


def play(games, seconds, players=3):
    solvers = [make_player() for _ in range(players)]
    for player in solvers:
        for game in games:
            solve(player, seconds, game)
    return solvers


def learned(game, player):
    return (
        expected_for_game(None, game),
        expected_by_level(None, "classic")["hard"],
        rating_of(player) and rating_of(player).points,
    )


def test_a_refit_is_as_if_a_banned_player_had_never_played(ban):
    games = [make_game(seed=n) for n in range(3)]
    honest = play(games, 300)[0]
    refit()
    clean = learned(games[0], honest)
    cheats = play(games, 40)
    refit()
    bent = learned(games[0], honest)
    assert bent[0] < 0.7 * clean[0]
    ban(*cheats)
    assert (refit().solves, learned(games[0], honest)) == (9, clean)
    ban(*cheats, banned=False)
    assert (refit().solves, learned(games[0], honest)) == (18, bent)


def test_times_ratings_and_the_curve_follow_a_ban_by_themselves(ban, monkeypatch):
    monkeypatch.setattr(record, "GAMES_A_STEP", 2)
    games = [make_game(seed=n) for n in range(3)]
    cheats, honest = play(games, 40), play(games, 300)[0]
    refit()
    bent = learned(games[0], honest)
    ban(*cheats)
    running = learned(games[0], honest)
    assert set(GameEstimate.objects.values_list("solves", flat=True)) == {3}
    assert rating_of(cheats[0]) is None
    refit()
    assert running == learned(games[0], honest) != bent
    ban(*cheats, banned=False)
    assert learned(games[0], honest) == bent
    assert rating_of(cheats[0]).points > rating_of(honest).points


def test_a_small_share_of_the_solves_is_taken_out_of_its_games_with_no_refit(
    ban, monkeypatch, game
):
    monkeypatch.setattr(record, "SHARE_WORTH_A_REFIT", 0.5)
    play([game], 300)
    clean = expected_for_game(None, game)
    [cheat] = play([game], 40, players=1)
    assert expected_for_game(None, game) < 0.9 * clean
    ban(cheat)
    assert expected_for_game(None, game) == pytest.approx(clean, rel=0.02)
    assert (rating_of(cheat), Calibration.objects.exists()) == (None, False)


def test_a_variants_curve_that_rests_on_a_banned_player_goes(ban, monkeypatch):
    monkeypatch.setattr(calibrate, "VARIANT_SOLVES", 3)
    game = make_game(variant="6x6")
    cheat = play([game], 100)[0]
    refit()
    ban(cheat)
    assert expected_for_game(None, game) is None
    ban(cheat, banned=False)
    assert expected_for_game(None, game) is not None


def test_a_curator_sees_none_of_a_banned_players_play_or_votes(ban, game, player):
    def shown():
        [level, *_], [found] = dashboard("classic").levels, evidence(GameEstimate.objects.all())
        listed = Game.objects.values(**figures()).get()
        return (
            (len(level.times), found.solves, listed["solves"]),
            (level.gave_up, found.gave_up),
            (level.votes["too_easy"], found.votes["too_easy"], listed["too_easy"]),
        )

    quitter = make_player()
    give_up(quitter, start(quitter, game).pk)
    vote(player, solve(player, 40, game).pk, "too_easy")
    ban(player, quitter)
    assert shown() == ((0, 0, 0), (0, 0), (0, 0, 0))
    ban(player, quitter, banned=False)
    assert shown() == ((1, 1, 1), (1, 1), (1, 1, 1))


def test_a_suggestion_that_banned_players_caused_leaves_the_queue(ban, game):
    slow = play([game], 3000, players=12)
    assert suggestions().exists()
    ban(*slow[:8])
    assert not suggestions().exists()


def test_bans_leave_one_refit_to_housekeeping_which_repeats_it_if_it_fails(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    cheats, runs = play([game], 40), []
    clock = Clock(monkeypatch)

    def fail_once():
        runs.append(clock.now)
        jobs.resume_abandoned()  # Another worker leaves it alone.
        if len(runs) == 1:
            raise RuntimeError
        if len(runs) == 2:
            set_banned(cheats[2], banned=True)

    monkeypatch.setattr(record, "refit", fail_once)
    with django_capture_on_commit_callbacks(execute=True):
        for cheat in cheats[:2]:
            set_banned(cheat, banned=True)
    seen = [(len(runs), jobs.Job.objects.count())]
    for seconds in (0, 60, jobs.LEASE.total_seconds(), 5):
        clock.wait(seconds)
        jobs.resume_abandoned()
        seen.append((len(runs), jobs.Job.objects.count()))
    # The ban that came during the second run gets a third.
    assert seen == [(0, 2), (1, 2), (1, 2), (2, 1), (3, 0)]
