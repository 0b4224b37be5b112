import pytest

from games.engine.hindsight import steps_to_end
from progress.models import MissedStep
from tests.factories import make_game, start
from tests.played_games import end, get

pytestmark = pytest.mark.django_db
GAMES = [
    ("4x4", "easy"),
    ("6x6", "hard"),
    ("diagonal", "hard"),
    ("jigsaw", "hard"),
    ("killer", "medium"),
]


@pytest.mark.parametrize(("variant", "level"), GAMES)
def test_a_variant_is_reviewed_by_its_own_rules_and_never_drilled(
    api, client, player, variant, level
):
    game = make_game(level, variant=variant)
    path = [step for _board, step in steps_to_end(game.puzzle, game.answer, game.geometry)]
    placed = [one for step in path for one in step.placements]
    moves = [
        {"cell": cell, "digit": digit, "t": 60_000 + 1000 * at}
        for at, (cell, digit) in enumerate(placed)
    ]
    attempt = end(start(player, game), moves, moves[-1]["t"])

    review = get(api, attempt)
    assert ("cage_combinations" in review["techniques"]) == (variant == "killer")
    assert "trial" not in {*review["techniques"], *(step["technique"] for step in review["steps"])}
    [stall] = review["stalls"]
    assert stall["step"]["kind"] == "step"
    assert not MissedStep.objects.exists()

    steps = get(api, attempt, "review/steps/")["steps"]
    assert [tuple(one) for step in steps for one in step["step"]["placements"]] == placed
    assert all(game.answer[cell] == str(digit) for cell, digit in placed)
    client.force_login(player.user)
    assert client.get(f"/review/{attempt.pk}/").status_code == 200


def test_a_hint_in_a_killer_names_its_cage(api, player):
    attempt = start(player, make_game("medium", variant="killer"))
    hint = api.post(f"/api/v1/attempts/{attempt.pk}/hint/").json()["hint"]
    cage = attempt.game.geometry.cages[hint["pattern"]["cages"][0]]
    assert hint["stages"][0]["area"] == list(cage.cells)
    assert f"the cage of {cage.sum}" in hint["stages"][0]["text"]
