"""A single's hint uses no word that a beginner would have to learn."""

import re
from functools import cache

import pytest
from django.utils import translation

from games.engine.generator import generate
from games.engine.hindsight import hints_to_end
from games.learn.names import cell_name
from solves.board import Board
from solves.hints import stage_hint

LEVELS = {
    "classic": "hard",
    "4x4": "easy",
    "6x6": "hard",
    "diagonal": "hard",
    "jigsaw": "hard",
    "killer": "medium",
}
TERMS_OF_ART = {
    "en": r"candidate|single|hidden|naked|rules? out|ruled|eliminat|unit|peer|house|\bsees?\b"
    r"|pattern|link|r\dc\d|(box|region) \d",
    "zh-hans": r"候选|唯余|余数|排除|摒除|隐性|显性|单元|看到|链|r\dc\d|第\s*\d\s*宫",
}


@cache
def singles(variant):
    """Those of a whole game, and the game's shape."""
    game = generate(LEVELS[variant], "1", variant=variant)
    path = hints_to_end(game.puzzle, game.answer, game.geometry)
    found = [(board.grid, hint) for board, hint in path if hint.step.technique.endswith("_single")]
    return found, game.geometry


@pytest.mark.parametrize("language", TERMS_OF_ART)
@pytest.mark.parametrize("variant", LEVELS)
def test_a_single_is_told_in_plain_words_and_names_its_cell(variant, language):
    found, geometry = singles(variant)
    assert found
    with translation.override(language):
        for grid, single in found:
            hint = stage_hint(single, Board(grid), geometry)
            texts = [hint.title, *(each.text for each in [*hint.stages, *hint.drawing.legend])]
            assert not re.search(TERMS_OF_ART[language], " ".join(texts), re.IGNORECASE), texts
            assert cell_name(hint.placements[0][0], geometry) in hint.stages[2].text


def test_those_games_have_both_singles_with_and_without_earlier_steps():
    hints = [hint for variant in LEVELS for _grid, hint in singles(variant)[0]]
    assert len({(hint.step.technique, bool(hint.rests_on)) for hint in hints}) == 4
