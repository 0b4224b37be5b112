"""Hints say only what the digits prove, whatever the player's notes."""

from dataclasses import asdict
from random import Random

import pytest

from accounts.preferences import change_preferences
from games.engine.generator import generate
from games.engine.geometry import CLASSIC
from games.engine.levels import LEVELS
from games.engine.practice import listed_puzzles
from games.engine.solver import solve
from games.models import Game
from solves.board import Board
from solves.candidates import automatic_hint, ruled_out
from solves.hints import hint_for
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests.factories import start
from tests.solves.hint_checker import (
    BOXES,
    PEERS,
    candidates_of,
    confirms,
    digits_in,
    shown_candidates_are_true,
)

P = "000029301305007000020400000000070100050002000080000506047901000009000820500000900"
Q = "092004006137000090050090800600320010501800300040900008275018900900500000368079105"


class Play:
    """A board that is played as the page plays it."""

    def __init__(self, puzzle):
        self.board, self.answer, self.log = Board(puzzle), solve(puzzle), []

    @property
    def blanks(self):
        return [cell for cell, digit in enumerate(str(self.board)) if digit == "0"]

    def move(self, **move):
        self.log.append(move | {"t": 0})
        self.board.apply(self.log[-1])

    def note(self, cell, *digits):
        self.move(cell=cell, notes=sorted(digits))

    def place(self, cell, digit):
        notes = self.board.notes
        cleared = [
            {"cell": peer, "notes": [note for note in notes[peer] if note != digit]}
            for peer in PEERS[cell]
            if digit in notes[peer]
        ]
        self.move(changes=[{"cell": cell, "digit": digit, "notes": []}, *cleared])

    def fill_candidates(self):
        live = candidates_of(str(self.board))
        self.move(
            changes=[{"cell": at, "notes": sorted(digits_in(live, at))} for at in self.blanks]
        )

    def note_pairs_in_boxes(self):
        live = candidates_of(str(self.board))
        for box in BOXES:
            for digit in range(1, 10):
                places = [cell for cell in box if (cell, digit) in live]
                for cell in places if len(places) == 2 else ():
                    self.note(cell, *self.board.notes[cell], digit)

    def place_singles(self):
        while (hint := self.hint())["placements"]:
            self.move(changes=hint["changes"])
        return self

    def hint(self):
        return asdict(hint_for(self.board, self.answer, CLASSIC))

    def follow_hints(self, meddle=lambda: None):
        hints = []
        while str(self.board) != self.answer:
            hints.append(self.hint())
            self.confirm(hints[-1])
            self.move(changes=hints[-1]["changes"])
            meddle()
            assert len(hints) < 600
        return hints

    def confirm(self, hint):
        grid, notes = str(self.board), self.board.notes
        wrong = [at for at, digit in enumerate(grid) if digit not in ("0", self.answer[at])]
        assert hint["kind"] == ("wrong_digit" if wrong else "step")
        if wrong:
            assert hint["changes"][0]["cell"] in wrong
            assert hint["rests_on"] == []
            return
        steps = [*hint["rests_on"], hint]
        assert confirms(grid, steps), (grid, hint)
        assert shown_candidates_are_true(grid, steps)
        for step in hint["rests_on"]:
            assert all(notes[at] and digit not in notes[at] for at, digit in step["eliminations"])
        for change in hint["changes"]:
            cell = change["cell"]
            if "digit" in change:
                assert hint["placements"] == ((cell, change["digit"]),)
            elif hint["eliminations"]:
                removed = set(notes[cell]) - set(change["notes"])
                assert {(cell, digit) for digit in removed} <= set(hint["eliminations"])


class AutomaticPlay(Play):
    """The same with automatic candidates."""

    def shown(self):
        return set(candidates_of(str(self.board))) - ruled_out(self.board, CLASSIC)

    def hint(self):
        return asdict(automatic_hint(self.board, self.answer, CLASSIC))

    def confirm(self, hint):
        grid, before = str(self.board), self.shown()
        self.board.apply({"changes": hint["changes"]})
        after = self.shown()
        self.board.apply({"undo": True})
        if hint["kind"] == "wrong_digit":
            assert grid[hint["changes"][0]["cell"]] != self.answer[hint["changes"][0]["cell"]]
        elif hint["kind"] == "missing_note":
            ((cell, digit),) = after - before
            assert self.answer[cell] == str(digit)
        else:
            steps = [*hint["rests_on"], hint]
            assert confirms(grid, steps)
            assert shown_candidates_are_true(grid, steps)
            assert all((cell, int(self.answer[cell])) in before for cell in self.blanks)
            assert all(before.isdisjoint(step["eliminations"]) for step in hint["rests_on"])
            assert hint["placements"] or before > after == before - set(hint["eliminations"])


@pytest.mark.parametrize("seed", range(2))
def test_every_hint_is_true_with_automatic_candidates(seed):
    random, play = Random(seed), AutomaticPlay(P)
    if seed:
        play.note_pairs_in_boxes()

    def meddle():
        if len(play.blanks) < 2 or random.random() > 0.25:
            return
        cell, digit = random.choice(sorted(play.shown()))
        if random.random() < 0.3 and str(digit) != play.answer[cell]:
            play.place(cell, digit)
        else:
            play.move(cell=cell, eliminated=[*play.board.eliminated[cell], digit])

    hints = play.follow_hints(meddle)
    assert {hint["kind"] for hint in hints} == {"step", "wrong_digit", "missing_note"}
    assert any(hint["eliminations"] for hint in hints)


def test_a_cell_with_every_digit_eliminated_is_missing_its_answer():
    play = AutomaticPlay(P)
    play.move(cell=0, eliminated=list(range(1, 10)))
    assert play.hint()["changes"] == [{"cell": 0, "notes": [int(play.answer[0])]}]


def test_the_api_gives_eliminations_to_a_player_with_automatic_candidates(api, player):
    play = Play(P).place_singles()
    game = Game.objects.create(puzzle=P, answer=play.answer, level_id="expert", score=0)
    attempt = start(player, game)
    save_moves(player, attempt.pk, NewBatch(0, "a", play.log))
    change_preferences(player, {"auto_candidates": True})
    url = f"/api/v1/attempts/{attempt.pk}/"
    hint = api.post(f"{url}hint/").json()["hint"]
    moves = [{"changes": hint["changes"], "t": 1}]
    api.post(f"{url}moves/", {"revision": 1, "batch": "b", "moves": moves})
    after = api.post(f"{url}hint/").json()
    eliminated = [[cell, n] for cell, digits in enumerate(after["eliminated"]) for n in digits]
    assert eliminated == sorted(hint["eliminations"]) != sorted(after["hint"]["eliminations"])
    assert not any(after["notes"])


def test_notes_of_pairs_in_boxes_lead_to_the_real_next_step():
    play = Play(P).place_singles()
    play.note_pairs_in_boxes()
    first = play.follow_hints()[0]
    assert first["technique"] == "pointing"
    assert first["stages"][1]["text"].startswith("In the bottom left box, the 3 must go in")


def test_erasing_a_guess_brings_back_the_notes_that_it_cleared():
    play = Play(Q).place_singles()
    play.fill_candidates()
    before = play.board.notes
    play.place(4, 5)
    assert play.board.notes != before
    play.move(changes=play.hint()["changes"])
    assert (play.board.digits[4], play.board.notes) == (0, before)
    assert play.follow_hints()[0]["eliminations"]


def test_erasing_a_guess_completes_the_candidates_that_were_filled_in_beside_it():
    play, without_guess = Play(Q).place_singles(), Play(Q).place_singles()
    play.place(4, 5)
    for one in (play, without_guess):
        one.fill_candidates()
    play.move(changes=play.hint()["changes"])
    assert play.board.notes == without_guess.board.notes


def test_notes_come_back_after_several_guesses_but_not_those_taken_out_by_hand():
    play, random = Play(P).place_singles(), Random(1)
    play.fill_candidates()
    cell = play.blanks[0]
    play.note(cell, int(play.answer[cell]))
    before = play.board.notes
    for cell in random.choices(play.blanks, k=25):
        play.place(cell, random.choice([n for n in range(1, 10) if str(n) != play.answer[cell]]))
    while (hint := play.hint())["kind"] == "wrong_digit":
        play.move(changes=hint["changes"])
    assert play.board.notes == before


RIGHT, WRONG, OTHER = 8, 6, 7  # For the first cell of P.


@pytest.mark.parametrize(
    ("moves", "missing"),
    [
        ([[RIGHT, WRONG], [WRONG]], True),
        ([[RIGHT], [RIGHT, WRONG], [WRONG]], True),
        ([[RIGHT, WRONG], [WRONG], [RIGHT, WRONG], [WRONG]], True),
        ([[WRONG], [RIGHT, WRONG, OTHER], [WRONG, OTHER]], True),
        ([[WRONG], [RIGHT, WRONG], [WRONG]], False),
        ([[WRONG], [RIGHT, WRONG], [RIGHT, WRONG, OTHER], [RIGHT, WRONG], [WRONG]], False),
        ([[RIGHT], [], [WRONG]], False),
        ([[RIGHT, WRONG], [WRONG], [], [WRONG]], False),
        ([[RIGHT, WRONG], [WRONG], "undo", "redo"], True),
        ([[RIGHT, WRONG], [WRONG], "restart", "undo"], True),
        ([[WRONG, OTHER]], False),
        ([[RIGHT, WRONG], [WRONG], [RIGHT, WRONG]], False),
        ([[WRONG], [RIGHT, WRONG], "undo"], False),
        ([[RIGHT, WRONG], [WRONG], "restart", [WRONG]], False),
        ([[RIGHT], "restart", [WRONG]], False),
        ([[RIGHT, WRONG], [], [WRONG]], False),
    ],
)
def test_a_note_is_missing_only_if_it_was_taken_out_by_hand(moves, missing):
    play = Play(P)
    assert play.answer[0] == str(RIGHT)
    for move in moves:
        play.move(**{move: True} if isinstance(move, str) else {"cell": 0, "notes": move})
    assert play.hint()["kind"] == ("missing_note" if missing else "step")


def test_a_note_that_a_digit_cleared_is_not_missing_once_the_player_erases_that_digit():
    play = Play(P)
    play.note(0, RIGHT, WRONG)
    play.place(2, RIGHT)
    play.move(cell=2, digit=0)
    assert (play.board.notes[0], play.hint()["kind"]) == ([WRONG], "step")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("level", LEVELS)
def test_every_hint_is_true_whatever_the_player_does(level, seed):
    random, play = Random(f"{level}{seed}"), Play(generate(level, f"hints{seed}").puzzle)

    def meddle(chance=0.15):
        if len(play.blanks) < 2 or random.random() > chance:
            return
        cell, luck = random.choice(play.blanks), random.random()
        if luck < 0.05:
            play.place(cell, int(play.answer[cell]))
        elif luck < 0.2:
            play.place(cell, random.choice(range(1, 10)))
        else:
            play.note(cell, *{*play.board.notes[cell], *random.sample(range(1, 10), 2)})

    [play.note_pairs_in_boxes, play.fill_candidates, lambda: None][seed % 3]()
    for _ in range(40):
        meddle(chance=1)
    assert play.follow_hints(meddle)


@pytest.mark.slow
@pytest.mark.parametrize("technique", list(listed_puzzles())[2:])
def test_a_hint_lists_the_steps_that_it_needs_and_no_others(technique):
    play = Play(listed_puzzles()[technique][0])
    # With only the answers noted, every step but a placement is passed over.
    play.move(changes=[{"cell": at, "notes": [int(play.answer[at])]} for at in play.blanks])
    longest = 0
    while play.blanks:
        hint, grid = play.hint(), str(play.board)
        play.confirm(hint)
        steps = [*hint["rests_on"], hint]
        for at in range(len(steps) - 1):
            assert not confirms(grid, steps[:at] + steps[at + 1 :]), (grid, at)
        longest = max(longest, len(steps))
        play.move(changes=hint["changes"])
    assert longest > 1 or technique == "bug_plus_one"


def test_the_api_gives_the_steps_that_a_hint_rests_on(api, player):
    play = Play(P).place_singles()
    play.note_pairs_in_boxes()
    while not (expected := play.hint())["rests_on"]:
        play.move(changes=expected["changes"])
    game = Game.objects.create(puzzle=P, answer=play.answer, level_id="expert", score=0)
    attempt = start(player, game)
    save_moves(player, attempt.pk, NewBatch(0, "a", play.log))
    hint = api.post(f"/api/v1/attempts/{attempt.pk}/hint/").json()["hint"]
    assert hint["rests_on"]
    assert confirms(str(play.board), [*hint["rests_on"], hint])
