"""The shapes of drills, and of a player's standing at each technique."""

from typing import Any

from rest_framework import serializers as s

from core.api import Text, WholeNumber
from games.engine.drills import ELIMINATE, PLACE
from games.serializers import ShapeSerializer
from progress.drills.standing import RECENT
from progress.models import DrillOutcome
from solves.serializers.attempts import HintStepSerializer

ANSWER_KINDS = [PLACE, ELIMINATE]
# The rules check both against the drill's own grid. These only keep absurd numbers out.
LARGEST_NUMBER = 1000


class StartRoundSerializer(s.Serializer[Any]):
    technique = Text(max_length=64, help_text="A name from `techniques/`.")


class DrillAnswerSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(ANSWER_KINDS)
    cell = WholeNumber(min_value=0, max_value=LARGEST_NUMBER, help_text="From 0, row by row.")
    digit = WholeNumber(min_value=1, max_value=LARGEST_NUMBER, help_text="A candidate of the cell.")


class WhereToLookSerializer(s.Serializer[Any]):
    text = s.CharField()
    area = s.ListField(child=s.IntegerField(), help_text="The cells to look among.")


class DrillSerializer(ShapeSerializer):
    id = s.IntegerField()
    number = s.IntegerField(help_text="Its place in the round, from 1.")
    own = s.BooleanField(help_text="You missed this step in a game of your own.")
    puzzle = s.CharField(help_text="The givens.")
    grid = s.CharField(help_text="The givens, and the digits placed so far.")
    candidates = s.ListField(child=s.ListField(child=s.IntegerField()), help_text="For each cell.")
    asks_for = s.ChoiceField(ANSWER_KINDS)
    where = WhereToLookSerializer(allow_null=True, help_text="Once asked for, until the answer.")
    outcome = s.ChoiceField(DrillOutcome.choices, allow_null=True)
    answer = DrillAnswerSerializer(allow_null=True, help_text="The one that counted.")
    verdict = s.CharField(allow_blank=True, help_text="The outcome, for people.")
    step = HintStepSerializer(
        allow_null=True, help_text="Once there is an outcome. After a right answer, its step."
    )


class DrillRoundSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    technique = s.CharField()
    length = s.IntegerField(help_text="How many drills a round has.")
    outcomes = s.ListField(child=s.ChoiceField(DrillOutcome.choices), help_text="So far, in order.")
    finished = s.BooleanField()
    drill = DrillSerializer(allow_null=True, help_text="Null if none is left to serve.")


class TechniqueStandingSerializer(s.Serializer[Any]):
    technique = s.CharField()
    answered = s.IntegerField(help_text=f"Your latest drills of it, up to {RECENT}.")
    right = s.IntegerField(help_text="How many of those were right.")
    waiting = s.IntegerField(help_text="Missed steps from your games that are still to come back.")
    learnt = s.BooleanField()


class AdviceSerializer(s.Serializer[Any]):
    technique = s.CharField()
    why = s.CharField()
    url = s.CharField(help_text="Its drill page.")


class DrillProgressSerializer(s.Serializer[Any]):
    results = TechniqueStandingSerializer(many=True, help_text="Easiest first.")
    practise_next = AdviceSerializer()
