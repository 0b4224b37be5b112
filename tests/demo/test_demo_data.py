from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from io import StringIO
from statistics import median

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player, User
from clubs.models import Club
from contests.models import Contest
from games.dailies import daily_game
from games.engine.generator import generate
from games.models import Daily, Game, LevelName, Variant
from leaderboards.models import BestTime
from ratings.fair_play import evidence_of
from ratings.models import Outlier
from ratings.suggestions import suggestions
from solves.board import Board
from solves.dailies import streak_of, streak_record
from solves.logs import move_log
from solves.models import Attempt, ModerationStatus, Race, Seen, Source, Status
from sudokusite.demo import fill, games
from sudokusite.demo.plays import TYPICAL_MS
from tests.factories import make_guest, make_player, solve

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
generate_once = cache(generate)
# A Wednesday, so that five days span two weeks and two months.
NOW = datetime(2026, 9, 2, 15, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _quick_and_fixed(monkeypatch):
    monkeypatch.setattr(games, "generate", generate_once)
    monkeypatch.setattr(timezone, "now", lambda: NOW)


def demo_data(players=4, solves=12, days=2, seed=1):
    output = StringIO()
    arguments = f"--players {players} --solves {solves} --days {days} --seed {seed}"
    call_command("demo_data", *arguments.split(), stdout=output)
    return output.getvalue()


def best_times():
    fields = ("leaderboard", "player", "solve", "elapsed_ms", "finished_at", "listed")
    return sorted(BestTime.objects.values_list(*fields))


def indexes_and_keys():
    with connection.cursor() as cursor:
        describe = connection.introspection.get_constraints
        return {model: describe(cursor, model._meta.db_table) for model in fill.FIELDS}


def test_it_leaves_what_real_play_would_have_left_and_queues_for_curators():
    demo_data(players=60, solves=700, days=5)
    attempts = list(Attempt.objects.select_related("game").order_by("started_at", "pk"))
    accounts = User.objects.filter(player__pupil_name="")
    assert (accounts.count(), Attempt.objects.solved().count()) == (60, 700)
    assert {attempt.level_id for attempt in attempts} == set(LevelName)
    assert {attempt.status for attempt in attempts} == set(Status)
    assert {attempt.variant for attempt in attempts} == set(Variant)
    assert all(bool(attempt.help_ms) == attempt.helped for attempt in attempts)
    reasons = {attempt.unranked_reason for attempt in attempts}
    assert reasons == {"", "seen", "help", "paused", "relaxed", "offline"}
    assert {attempt.review for attempt in attempts} == {
        ModerationStatus.NONE,
        ModerationStatus.HELD,
    }
    assert Attempt.objects.filter(player__user=None).exists()
    seen = {}
    for attempt in attempts:
        pair = (attempt.player_id, attempt.game_id)
        assert (pair in seen) == (attempt.unranked_reason == "seen")
        seen.setdefault(pair, attempt.started_at)
        assert str(Board(attempt.game.puzzle, move_log(attempt))) == attempt.board
        assert (attempt.board == attempt.game.answer) == (attempt.status == Status.SOLVED)
        assert (attempt.source == Source.DAILY) == (attempt.daily_date == attempt.day)
        assert attempt.day == attempt.started_at.date()
        assert attempt.started_at < attempt.active_at <= NOW
        assert attempt.game.played
    assert {(one.player_id, one.game_id): one.at for one in Seen.objects.all()} == seen
    fair = Race.objects.filter(
        attempt__game=F("challenge__attempt__game"),
        attempt__started_at__gt=F("challenge__created_at"),
    )
    assert fair.count() == Race.objects.count() > 0

    first, again, coming = Contest.objects.order_by("pk")
    assert [one.state(NOW) for one in (first, again, coming)] == ["over", "over", "lobby"]
    assert sorted(first.rematch.entrants.values_list("place", flat=True)) == [1, 2, 3, 4, 5]
    assert again.entrants.filter(points_before__gt=0).exists()

    assert suggestions().exclude(suggested_level="").exists()
    assert Outlier.objects.filter(solve__review=ModerationStatus.NONE).exists()
    too_quick = [evidence_of(one) for one in attempts if one.held_reason == "speed"]
    copies = [evidence_of(one) for one in attempts if one.held_reason == "order"]
    assert [one.speed > 8 for one in too_quick] == [True] * 3
    assert [one.looks_copied and one.speed > 3 for one in copies] == [True] * 3

    made = best_times()
    call_command("rebuild_leaderboards", stderr=StringIO())
    assert made == best_times()
    assert len(made) > 700


def test_the_printed_log_in_leads_to_full_pages(client):
    printed = demo_data(players=6, solves=60, days=5)
    assert "synthetic" in printed
    assert (
        not User.objects.filter(player__pupil_name="")
        .exclude(username__startswith="demo-")
        .exists()
    )
    assert [user.username for user in User.objects.all() if user.has_usable_password()] == [
        "demo-ada"
    ]
    client.post("/accounts/login/", {"login": "demo-ada", "password": printed.split()[-1]})
    player = User.objects.get(username="demo-ada").player
    assert streak_of(streak_record(player).days).longest >= 2
    own = Attempt.objects.filter(player=player)
    solved, unfinished = own.solved().last().pk, own.open().get().pk
    paths = ["/", "/daily/", "/u/demo-ada/", f"/play/{unfinished}/"]
    for path in [*paths, f"/result/{solved}/", f"/replay/{solved}/"]:
        assert client.get(path).status_code == 200, path
    assert b"demo-" in client.get("/leaderboards/").content
    kinds = Club.objects.filter(memberships__player=player).values_list("kind", flat=True)
    assert sorted(kinds) == ["class", "club", "club"]


def test_players_differ_in_skill_and_get_faster():
    demo_data(players=15, solves=800, days=10)
    paces = defaultdict(list)
    for one in Attempt.objects.counted().filter(variant="classic").order_by("pk"):
        paces[one.player_id].append(one.clock_ms / TYPICAL_MS[one.level_id])
    regulars = [pace for pace in paces.values() if len(pace) >= 15]
    assert median(median(pace[:5]) / median(pace[-5:]) for pace in regulars) > 1.05
    assert max(map(median, regulars)) > 1.5 * min(map(median, regulars))


def test_play_goes_on_afterwards_with_every_index_in_place():
    before = indexes_and_keys()
    demo_data()
    assert indexes_and_keys() == before
    assert solve(make_player()).counts


def test_the_same_seed_makes_the_same_history_but_not_the_same_password():
    def run(seed):
        with transaction.atomic():
            printed = demo_data(seed=seed)
            fields = ("player__user__username", "game__code", "started_at", "clock_ms")
            history = list(Attempt.objects.order_by("pk").values_list(*fields))
            transaction.set_rollback(True)
        return history, printed

    first, again, other = run(1), run(1), run(2)
    assert first[0] == again[0] != other[0]
    assert first[1] != again[1]


def test_only_the_latest_solves_of_a_large_run_have_moves(monkeypatch):
    monkeypatch.setattr(fill, "LOGGED_SOLVES", 5)
    demo_data()
    revisions = Attempt.objects.solved().order_by("pk").values_list("revision", flat=True)
    assert list(revisions) == [0] * 7 + [1] * 5


def test_just_after_midnight_the_history_ends_yesterday(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW.replace(hour=0, minute=5))
    demo_data()
    assert {str(attempt.day) for attempt in Attempt.objects.all()} == {"2026-08-31", "2026-09-01"}


def test_an_admin_and_a_daily_that_were_there_are_kept():
    admin = User.objects.create_superuser("root")
    daily = daily_game("easy", NOW.date())
    demo_data(solves=0)
    assert Daily.objects.get(level="easy", date=NOW.date()).game == daily
    assert Daily.objects.count() == 2 * len(LevelName)
    assert User.objects.filter(is_staff=True).get() == admin


@pytest.mark.parametrize(
    ("arrange", "cause"),
    [
        (make_player, "players"),
        (make_guest, "players"),
        (lambda: solve(make_player(is_staff=True)), "games that were played"),
        (lambda: make_player("Demo-Ada", is_staff=True), "names that begin"),
    ],
)
def test_it_refuses_a_database_in_use(arrange, cause):
    arrange()
    with pytest.raises(CommandError, match=f"only an empty database, and this one has {cause}"):
        demo_data()
    assert Player.objects.count() == 1


def test_an_interrupted_run_leaves_nothing(monkeypatch):
    def interrupt(_ledger):
        raise KeyboardInterrupt

    before = indexes_and_keys()
    monkeypatch.setattr(fill.Ledger, "close", interrupt)
    with pytest.raises(KeyboardInterrupt):
        demo_data()
    assert (Player.objects.count(), Game.objects.count()) == (0, 0)
    assert indexes_and_keys() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 0}, "--players: must be a whole number from 1"),
        ({"players": "many"}, "not 'many'"),
        ({"solves": -1}, "--solves: must be a whole number from 0"),
        ({"solves": "9" * 5000}, "--solves: must be a whole number"),
        ({"days": 0}, "--days: must be a whole number from 1"),
        ({"players": 1, "solves": 201}, "at most 200 solves"),
    ],
)
def test_senseless_numbers_are_refused_by_name(options, message):
    with pytest.raises(CommandError, match=message):
        demo_data(**options)
