from games.engine.drills import drill_position
from games.engine.geometry import CLASSIC
from games.engine.hint import Deduction
from games.engine.techniques import TECHNIQUES, every_step
from games.learn.reasons import reason
from solves.hints import staged_step


def test_every_form_of_step_that_a_drill_accepts_can_be_explained_and_drawn():
    forms = set()
    for technique in TECHNIQUES:
        for seed in range(40 if technique in ("w_wing", "unique_rectangle") else 2):
            position = drill_position(technique, seed)
            for step in every_step(technique, position.board()):
                assert str(step.digits[0]) in reason(step, CLASSIC)
                assert staged_step(Deduction(step, list(position.candidates)), "", CLASSIC)
                forms.add(step.variant)
    assert forms >= {"grouped", "type_5", "forced"}
