"""A copy of a game in play gives away neither its answer nor whether a digit is right."""

import json
from itertools import product
from random import Random

import pytest

from core.limits import CPU_MS
from games.engine.classic import classic_game
from games.engine.geometry import VARIANTS
from games.engine.solver import count_solutions
from games.models import Game
from solves.play.save import pause
from tests.budgets import spent
from tests.factories import make_game, start
from tests.games_in_play import running, stored
from tests.staged_contest import run_out

GAMES, START = "/api/v1/games/", "/api/v1/attempts/"


def shuffled_lines(size, group, chance):
    starts = chance.sample(range(0, size, group), size // group)
    return [start + line for start in starts for line in chance.sample(range(group), group)]


def disguised(game, grid, seed=0):
    """The grid as JSON, moved and relabelled in any way that keeps its variant's rules."""
    chance, shape, size = Random(seed), game.geometry, game.size
    if game.variant in ("classic", "4x4", "6x6"):
        height = 3 if size == 9 else 2
        rows, columns = (shuffled_lines(size, n, chance) for n in (height, size // height))
    else:
        rows, columns = (list(range(size))[:: chance.choice([1, -1])] for _ in "rc")
    turn = size != 6 and seed % 2
    source = [c * size + r if turn else r * size + c for r, c in product(rows, columns)]
    digits = shape.digits[::-1] if shape.cages else "".join(chance.sample(shape.digits, size))
    relabelled = grid.translate(str.maketrans(shape.digits, digits))
    record = {"puzzle": "".join(relabelled[cell] for cell in source), "variant": game.variant}
    if game.variant == "jigsaw":
        record["regions"] = "".join(shape.regions[cell] for cell in source)
    record["cages"] = [
        {"sum": 10 * len(cells) - total, "cells": [source.index(cell) for cell in cells]}
        for total, cells in shape.cages
    ]
    return json.dumps(record)


def position(game, right=0, wrong=0, dropped=0, seed=0):
    chance, grid = Random(seed), list(game.puzzle)
    blanks = [cell for cell, digit in enumerate(grid) if digit == "0"]
    for cell in chance.sample(sorted(set(range(len(grid))) - set(blanks)), dropped):
        grid[cell] = "0"
    for number, cell in enumerate(chance.sample(blanks, right + wrong)):
        digit = int(game.answer[cell])
        grid[cell] = str(digit if number < right else digit % game.size + 1)
    return "".join(grid)


def refusal(reply):
    return reply.status_code, reply.json().get("code")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_contests_puzzle_is_refused_in_every_disguise(api, client, variant):
    contest = running(variant)
    game = contest.game
    added = [(0, 0), (0, 0), (3, 0), (0, 1), (2, 3), (7, 1)][: 2 if variant == "4x4" else None]
    for seed, (right, wrong) in enumerate(added * 2):
        text = disguised(game, position(game, right, wrong, seed=seed), seed)
        assert refusal(api.post(GAMES, {"puzzle": text, "as_help": True})) == (409, "not_available")
    page = client.post("/own/", {"puzzle": text})
    assert (page.status_code, "suspect" in page.text) == (409, False)
    assert Game.objects.count() == 1
    run_out(contest)
    assert api.post(GAMES, {"puzzle": disguised(game, game.puzzle)}).status_code == 201


@pytest.mark.parametrize("variant", VARIANTS)
def test_other_puzzles_are_taken_during_a_contest(api, variant):
    running(variant)
    for seed in range(3):
        other = make_game(seed=seed, variant=variant)
        assert api.post(GAMES, {"puzzle": disguised(other, other.puzzle)}).status_code == 201


def thinned(game, givens):
    """A proper puzzle with the game's answer, and as near to so many givens as it gets."""
    grid = game.answer
    for cell in Random(game.seed).sample(range(len(grid)), len(grid)):
        fewer = f"{grid[:cell]}0{grid[cell + 1 :]}"
        is_proper = count_solutions(fewer, geometry=game.geometry) == 1
        if is_proper and len(fewer) - fewer.count("0") >= givens:
            grid = fewer
    return grid


@pytest.mark.parametrize(
    ("variant", "counts"), [("4x4", [4, 5, 6, 10, 12, 15]), ("6x6", [8, 12, 26, 30, 33, 35])]
)
def test_sparse_and_nearly_full_small_puzzles_are_not_taken_for_copies(
    api, player, variant, counts
):
    playing = [running(variant).game, make_game(seed="open", variant=variant)]
    start(player, playing[1])
    others = [make_game(seed=seed, variant=variant) for seed in range(5)]
    for other, givens in product(others, counts):
        if other.answer not in [game.answer for game in playing]:
            reply = api.post(GAMES, {"puzzle": thinned(other, givens)})
            assert reply.status_code == 201
            assert api.get(f"{GAMES}{reply.json()['code']}/").status_code == 200


@pytest.mark.parametrize(("variant", "added"), [("4x4", 1), ("6x6", 17)])
def test_a_small_grid_with_digits_added_is_known_turned_and_relabelled(api, variant, added):
    game = running(variant).game
    for wrong in (0, 1):
        grid = position(game, added - wrong, wrong)[::-1].translate(str.maketrans("12", "21"))
        assert refusal(api.post(GAMES, {"puzzle": grid})) == (409, "not_available")


@pytest.mark.parametrize("variant", ["classic", "diagonal"])
@pytest.mark.parametrize(("wrong", "dropped"), [(1, 6), (2, 20)])
def test_a_position_without_many_givens_does_not_tell_of_a_wrong_digit(
    api, variant, wrong, dropped
):
    game = running(variant).game
    for seed in range(3):
        text = disguised(game, position(game, 20, wrong, dropped, seed), seed)
        assert refusal(api.post(GAMES, {"puzzle": text})) == (409, "not_available")
    mistyped = position(make_game(variant=variant), 20, wrong)
    assert api.post(GAMES, {"puzzle": mistyped}).status_code == 400


@pytest.mark.parametrize("variant", ["classic", "6x6", "diagonal", "jigsaw"])
@pytest.mark.parametrize("wrong", [0, 1])
def test_leaving_out_givens_does_not_hide_it(api, variant, wrong):
    game = running(variant).game
    text = disguised(game, position(game, right=2, wrong=wrong, dropped=2))
    assert refusal(api.post(GAMES, {"puzzle": text})) == (409, "not_available")


@pytest.mark.parametrize("variant", ["classic", "diagonal", "jigsaw", "killer"])
def test_other_givens_that_lead_to_its_answer_are_refused(api, variant):
    game = running(variant).game
    pairs = zip(game.puzzle, game.answer, strict=True)
    grid = "".join(
        "0" if (cell % 4 == 0 and given != "0") or cell == 1 else digit
        for cell, (given, digit) in enumerate(pairs)
    )
    assert refusal(api.post(GAMES, {"puzzle": disguised(game, grid)})) == (409, "not_available")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_copy_that_was_stored_earlier_is_closed_until_the_contest_ends(api, variant):
    contest = running(variant)
    copy = stored(disguised(contest.game, contest.game.puzzle))
    for how in ("own", "game"):
        reply = api.post(START, {how: copy.code, "relaxed": True})
        assert refusal(reply) == (404, "game_in_contest")
    run_out(contest)
    assert api.post(START, {"game": copy.code, "relaxed": True}).json()["answer"] == copy.answer


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("wrong", [0, 1])
def test_your_open_game_counts_as_help_after_a_warning(api, player, variant, wrong):
    game = make_game(variant=variant)
    attempt = start(player, game)
    text = position(game, right=4, wrong=wrong)
    text = text if variant == "4x4" else disguised(game, text)
    warning = api.post(GAMES, {"puzzle": text})
    assert refusal(warning) == (409, "counts_as_help")
    assert warning.json()["attempt_id"] == attempt.pk
    attempt.refresh_from_db()
    assert (attempt.ranked, Game.objects.count()) == (True, 1)
    for body in ({"as_help": True}, {}):
        assert api.post(GAMES, {"puzzle": text} | body).status_code == (400 if wrong else 201)
    attempt.refresh_from_db()
    assert (attempt.unranked_reason, attempt.helped, len(attempt.help_ms)) == ("help", True, 1)


def test_the_page_names_a_wrong_digit_of_your_position_only_as_help(client, player, game):
    client.force_login(player.user)
    attempt = start(player, game)
    pause(player, attempt.pk)
    warning = client.post("/own/", {"puzzle": position(game, right=9, wrong=1)})
    assert "counts as help" in warning.text
    assert attempt.get_absolute_url() in warning.text
    assert "suspect" not in warning.text
    assert warning.context["grid"]["typos"] == []
    form = {"digits": warning.context["grid"]["digits"], "as_help": "1"}
    assert "suspect" in client.post("/own/", form).text
    attempt.refresh_from_db()
    assert attempt.helped


def test_a_stored_copy_of_your_ranked_game_cannot_be_started_beside_it(api, player, game):
    copy, attempt = stored(disguised(game, game.puzzle)), start(player, game)
    reply = api.post(START, {"game": copy.code, "relaxed": True})
    assert refusal(reply) == (409, "copy_of_open_game")
    api.post(f"{START}{attempt.pk}/give-up/", {})
    assert api.post(START, {"game": copy.code}).status_code == 201


def test_a_stored_copy_of_your_ranked_game_is_printed_only_without_its_answer(
    api, client, player, game
):
    client.force_login(player.user)
    copy = stored(disguised(game, game.puzzle))
    start(player, game)
    reply = api.post("/api/v1/print/", {"game": copy.code, "answers": True})
    assert refusal(reply) == (409, "copy_of_open_game")
    sheet = api.post("/api/v1/print/", {"game": copy.code}).json()["url"]
    assert client.post(sheet).status_code == 409
    assert client.get(f"{sheet}&answers=1").status_code == 403


def test_your_own_puzzle_can_be_corrected_while_you_play_it(api, game):
    code = api.post(GAMES, {"puzzle": game.puzzle}).json()["code"]
    api.post(START, {"own": code})
    assert api.post(GAMES, {"puzzle": position(game, right=1)}).status_code == 201


def test_puzzles_from_a_maker_with_one_root_grid_are_not_copies(api, player):
    first, second = (classic_game(1, seed)[0] for seed in (1, 2))
    start(player, stored(first))
    code = api.post(GAMES, {"puzzle": second}).json()["code"]
    assert api.post(START, {"own": code}).status_code == 201


def test_a_link_that_was_searched_once_is_no_heavy_work(db, client):
    running("6x6")
    link = stored(make_game(variant="6x6").puzzle[::-1]).get_absolute_url()
    client.get(link)
    with spent(CPU_MS):
        assert client.get(link).status_code == 200
