from tests.factories import winning_moves


def check_after(api, attempt, moves):
    url = f"/api/v1/attempts/{attempt.pk}/"
    api.post(url + "moves/", {"revision": 0, "batch": "a", "moves": moves})
    return api.post(url + "check/").json()


def spoil(move):
    return move | {"digit": move["digit"] % 9 + 1}


def test_a_check_unranks_even_when_all_is_well(api, attempt, game):
    reply = check_after(api, attempt, winning_moves(game.puzzle, game.answer)[:5])
    assert (reply["wrong"], reply["undos"], reply["unranked_reason"]) == ([], 0, "help")


def test_going_back_stops_before_the_first_mistake_that_was_not_mended(api, attempt, game):
    a, b, c, d, e = winning_moves(game.puzzle, game.answer)[:5]
    reply = check_after(api, attempt, [spoil(a), a, b, spoil(c), d, spoil(e)])
    assert (reply["wrong"], reply["undos"]) == ([c["cell"], e["cell"]], 3)
