"""Dealing, saving, finishing and sharing a game that is not classic."""

from datetime import date
from itertools import product

import pytest

from games import stock
from games.engine.geometry import VARIANTS
from games.engine.levels import LEVELS_OF
from games.models import Daily, Game, NoVariantDaily
from leaderboards.keys import Period, level_key
from leaderboards.models import BestTime
from solves.models import Attempt
from solves.play.finish import give_up
from solves.play.start import deal
from tests.factories import complete, make_game, make_player, solve, start, wait, winning_moves

pytestmark = pytest.mark.django_db
ATTEMPTS = "/api/v1/attempts/"


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_is_dealt_solved_replayed_and_raced(api, api_as, variant):
    dealt = api.post(ATTEMPTS, {"level": "easy", "variant": variant}).json()
    game, path = Game.objects.get(), f"{ATTEMPTS}{dealt['id']}/"
    size = {"4x4": 4, "6x6": 6}.get(variant, 9)
    assert (dealt["variant"], dealt["size"], bool(dealt["cages"])) == (
        variant,
        size,
        variant == "killer",
    )
    assert {len(dealt[field]) for field in ("puzzle", "regions", "notes", "colour")} == {size**2}
    wait(Attempt.objects.get(), 400)
    moves = winning_moves(game.puzzle, game.answer)
    for move in moves[2:]:
        move["t"] += 250_000
    last = {"board": game.answer, "revision": 0, "batch": "b", "moves": moves}
    solved = api.post(f"{path}finish/", last).json()
    assert (solved["status"], solved["ranked"]) == ("solved", True)
    replay = api.get(f"{path}replay/").json()
    assert (replay["regions"], replay["cages"]) == (dealt["regions"], dealt["cages"])
    assert replay["stall"]["hint"]["kind"] == "step"
    challenge = api.post(f"{path}challenge/").json()
    assert challenge["variant"] == variant
    assert not {"puzzle", "regions", "cages"} & set(challenge)
    raced = api_as(make_player()).post(ATTEMPTS, {"challenge": challenge["token"]}).json()
    assert (raced["game"], raced["regions"]) == (game.code, dealt["regions"])


def test_each_variant_resumes_its_own_open_game(player):
    kinds = ("classic", "4x4", "6x6")
    first = [deal(player, "easy", variant=variant)[0] for variant in kinds]
    assert [attempt.game.variant for attempt in first] == list(kinds)
    assert [deal(player, "easy", variant=variant) for variant in kinds] == [
        (attempt, False) for attempt in first
    ]


def test_killers_without_givens_are_different_games():
    one, other = (make_game("medium", seed, "killer") for seed in (1, 2))
    assert one.puzzle == other.puzzle
    assert one != other
    assert make_game("medium", 1, "killer") == one


@pytest.fixture
def only_game(monkeypatch):
    """As if the rules allowed just one 4×4."""
    generated = stock.generate_game("easy", "4x4")
    monkeypatch.setattr(stock, "generate_game", lambda *_kind: generated)
    return stock.store(generated)[0]


def test_a_player_who_has_seen_every_game_gets_one_again_unranked(player, only_game):
    solve(player, variant="4x4")
    again = start(player, variant="4x4")
    assert (again.game, again.unranked_reason, again.second_go) == (only_game, "seen", True)


def test_dealing_is_refused_if_every_game_is_retired(api, only_game):
    Game.objects.update(status=Game.Status.RETIRED)
    reply = api.post(ATTEMPTS, {"level": "easy", "variant": "4x4"})
    assert (reply.status_code, reply.json()["code"]) == (409, "impossible_rules")


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        (
            {"level": "hard", "variant": "4x4"},
            "4×4 Sudoku has no such level. Its levels are: easy.",
        ),
        ({"level": "easy", "variant": "all"}, "variant"),
        ({"daily": "easy", "variant": "killer"}, "are classic Sudoku only"),
    ],
)
def test_a_bad_wish_is_refused_with_its_cause(api, client, wish, cause):
    reply, page = api.post(ATTEMPTS, wish), client.post("/start/", wish)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert page.status_code in (400, 404)
    assert cause in page.text
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"digit": 5}, "digit: Must be a whole number from 0 to 4."),
        ({"digit": 10}, "digit: Must be a whole number from 0 to 4."),
        ({"notes": [1, 5]}, "notes: Must be a whole number from 1 to 4."),
        ({"corner": [9]}, "corner: Must be a whole number from 1 to 4."),
        ({"cell": 16, "colour": 1}, "cell: Must be a whole number from 0 to 15."),
        ({"cell": 81, "digit": 1}, "cell: Must be a whole number from 0 to 15."),
    ],
)
def test_a_move_must_fit_the_grid(api, player, change, cause):
    attempt = start(player, variant="4x4")
    change = {"cell": attempt.board.index("0")} | change
    forms = [(change, "moves.0."), ({"changes": [change]}, "moves.0.changes.0.")]
    for call, (move, path) in product(("moves", "finish"), forms):
        body = {"revision": 0, "batch": "b", "moves": [move | {"t": 1}]}
        reply = api.post(f"{ATTEMPTS}{attempt.pk}/{call}/", body | {"board": attempt.game.answer})
        assert (reply.status_code, reply.json()["detail"]) == (400, path + cause)
    attempt.refresh_from_db()
    assert (attempt.revision, attempt.status) == (0, "playing")


def test_a_small_grid_saves_and_undoes(api, player):
    attempt = start(player, variant="6x6")
    path, cell = f"{ATTEMPTS}{attempt.pk}/", attempt.board.rindex("0")
    moves = [{"cell": cell, "digit": 6}, {"restart": True}, {"undo": True}]
    for revision, move in enumerate(moves):
        body = {"revision": revision, "batch": f"b{revision}", "moves": [move | {"t": 1}]}
        assert api.post(f"{path}moves/", body).json()["revision"] == revision + 1
    assert api.get(path).json()["board"][cell] == "6"


@pytest.mark.parametrize("board", ["1" * 81, "1" * 15, "5" * 16])
def test_a_finished_board_must_fit_the_grid(api, player, board):
    reply = api.post(f"{ATTEMPTS}{start(player, variant='4x4').pk}/finish/", {"board": board})
    assert reply.json()["fields"] == {"board": ["Must be 16 digits from 1 to 4."]}


@pytest.mark.parametrize(("ms_a_blank", "held_reason"), [(150, ""), (100, "too_fast")])
def test_a_small_grid_may_be_filled_faster(player, settings, ms_a_blank, held_reason):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    attempt = start(player, variant="4x4")
    assert complete(attempt, attempt.game.blanks * ms_a_blank / 1000).held_reason == held_reason


def test_the_result_shows_the_answer_and_deals_the_same_variant(client, player):
    client.force_login(player.user)
    attempt = give_up(player, start(player, variant="6x6").pk)
    page = client.get(attempt.get_absolute_url()).text
    assert 'name="variant" value="6x6"' in page
    assert page.count("<td") == 36


def test_practising_a_killers_technique_gives_a_killer(api):
    practice = api.post(ATTEMPTS, {"practice": "cage_combinations"}).json()
    assert (practice["variant"], practice["source"]) == ("killer", "practice")


def test_a_variant_game_cannot_be_a_daily():
    with pytest.raises(NoVariantDaily):
        Daily.objects.create(date=date(2030, 1, 1), level_id="easy", game=make_game(variant="4x4"))


def test_every_leaderboard_has_a_key_of_its_own_that_fits():
    keys = [
        level_key(level, period, date(2026, 12, 25), variant)
        for variant, period in product(VARIANTS, Period)
        for level in LEVELS_OF[variant]
    ]
    assert len(set(keys)) == len(keys)
    assert max(map(len, keys)) <= BestTime._meta.get_field("leaderboard").max_length
