"""Brings a game to the position in which a technique gives the next hint."""

from games import stock
from games.engine.geometry import CLASSIC
from games.engine.practice import practice_game
from solves.board import Board as Position
from solves.hints import hint_for
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories
from tests.browser.board import Board


def open_before(technique, page, player):
    """The board after following hints until one is of the technique, and that hint."""
    game, _new = stock.store(practice_game(technique, "drawn"))
    attempt, moves = factories.start(player, game), []
    while (
        hint := hint_for(Position(game.puzzle, moves), game.answer, CLASSIC)
    ).technique != technique:
        moves.append({"changes": hint.changes, "t": len(moves)})
    if moves:
        save_moves(player, attempt.pk, NewBatch(0, "hints", moves))
    return Board.open(page, attempt.get_absolute_url()), hint
