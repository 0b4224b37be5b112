"""The shapes of drills, profiles and reviews."""

from typing import Any

from rest_framework import serializers as s

from core.api import Text, WholeNumber
from games.engine.drills import ELIMINATE, PLACE
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from progress.models import DrillOutcome
from progress.skills import RECENT
from solves.models import Source, Status, Unranked
from solves.serializers.attempts import (
    HintSerializer,
    HintStepSerializer,
)
from solves.serializers.games import StreakSerializer

ANSWER_KINDS = [PLACE, ELIMINATE]
# The rules check both against the drill's own grid. These only keep absurd numbers out.
LARGEST_NUMBER = 1000

MOVE = "How many moves of the log had been made."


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


class LevelFiguresSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    solves = s.IntegerField()
    best_ms = s.IntegerField(allow_null=True, help_text="Of the ranked solves.")
    median_ms = s.IntegerField(allow_null=True)
    recent_ms = s.ListField(child=s.IntegerField(), help_text="The last 100 times, oldest first.")
    trend_ms = s.ListField(child=s.IntegerField(), help_text="The median of 7 around each.")


class ActiveDaySerializer(s.Serializer[Any]):
    date = s.DateField()
    solves = s.IntegerField()


class ProfileSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    must_rename = s.BooleanField(help_text="If true, choose a new name with `me/name/`.")
    guest = s.BooleanField()
    private = s.BooleanField()
    left_leaderboards = s.BooleanField()
    solves = s.IntegerField()
    levels = LevelFiguresSerializer(many=True)
    rating = s.IntegerField(allow_null=True, help_text="Null until a ranked solve.")
    streak = StreakSerializer()
    activity = ActiveDaySerializer(many=True, help_text="Days with a solve in the last 20 weeks.")


class HistoryEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField(help_text="The attempt’s.")
    game = s.CharField(allow_null=True, help_text="Its code. Null to others if it is unlisted.")
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    status = s.ChoiceField(Status.choices)
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True, help_text="Null to others.")
    second_go = s.BooleanField(help_text="Started with the answer known, so in no statistic.")
    elapsed_ms = s.IntegerField()
    finished_at = s.DateTimeField(help_text="To others, the start of that day.")
    contest = s.CharField(allow_null=True, help_text="Its contest’s code. Null to others.")
    contest_place = s.IntegerField(allow_null=True, help_text="Null until its contest is over.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"source": s.ChoiceField(Source.choices)}


class HistorySerializer(s.Serializer[Any]):
    results = HistoryEntrySerializer(many=True, source="items")
    next_page = s.IntegerField(allow_null=True, source="next")


class PlayerProfileSerializer(ProfileSerializer):
    history = HistorySerializer()


class ComparisonSerializer(s.Serializer[Any]):
    count = s.IntegerField(help_text="How many times it is compared with.")
    slower = s.IntegerField(help_text="How many of them it beats.")
    best_ms = s.IntegerField(allow_null=True)
    median_ms = s.IntegerField(allow_null=True)


class FinishSummarySerializer(s.Serializer[Any]):
    elapsed_ms = s.IntegerField(source="attempt.clock_ms")
    ranked = s.BooleanField(source="attempt.ranked")
    personal_best = s.BooleanField(source="is_personal_best")
    second_go = s.BooleanField(source="attempt.second_go", help_text="If so, it is not compared.")
    game_rank = s.IntegerField(allow_null=True, help_text="Null if this solve is unranked.")
    level_rank = s.IntegerField(
        source="on_level.rank",
        allow_null=True,
        help_text="Yours, of all time. Null if this solve is unranked.",
    )
    level_rank_ms = s.IntegerField(
        source="on_level.elapsed_ms", allow_null=True, help_text="The time that holds that rank."
    )
    listed = s.BooleanField(
        source="attempt.player.is_listed",
        help_text="If not, the ranks are only what they would be.",
    )
    own = ComparisonSerializer(allow_null=True, help_text="Your earlier solves at this level.")
    others = ComparisonSerializer(allow_null=True, help_text="The rest of the game’s leaderboard.")


class MomentSerializer(s.Serializer[Any]):
    at_ms = s.IntegerField()
    move = s.IntegerField(help_text=MOVE)
    right = s.IntegerField(help_text="How many of the player’s digits were right.")
    wrong = s.IntegerField()


class ReviewStallSerializer(s.Serializer[Any]):
    start_ms = s.IntegerField()
    ms = s.IntegerField()
    move = s.IntegerField(help_text=MOVE)
    grid = s.CharField(help_text="The digits on the board all through the stall.")
    wrong = s.ListField(child=s.IntegerField(), help_text="The cells whose digit was wrong.")
    step = HintSerializer(help_text="The hardest that the next digit needed, or a wrong digit.")
    technique = s.CharField(allow_null=True)
    helped = s.BooleanField(help_text="A hint or a check was asked for during it.")


class MistakeSerializer(s.Serializer[Any]):
    cell = s.IntegerField()
    digit = s.IntegerField()
    at_ms = s.IntegerField()
    stood_ms = s.IntegerField()
    mended = s.BooleanField(help_text="It was off the board by the end.")
    move = s.IntegerField(help_text=MOVE)
    grid = s.CharField(help_text="The digits, with this one.")


class TimedStepSerializer(s.Serializer[Any]):
    technique = s.CharField(help_text="The hardest that had to be found for it, or `trial`.")
    ms = s.IntegerField(help_text="The time since the one before.")
    helped = s.BooleanField()
    cell = s.IntegerField()
    at_ms = s.IntegerField()


class GameReviewSerializer(s.Serializer[Any]):
    techniques = s.ListField(
        child=s.CharField(), help_text="Those that the game needs, easiest first, or `trial`."
    )
    technique_counts = s.DictField(child=s.IntegerField(), help_text="How often it needs each.")
    timeline = MomentSerializer(many=True, help_text="The start, and each change of the digits.")
    stalls = ReviewStallSerializer(many=True)
    mistakes = MistakeSerializer(many=True)
    steps = TimedStepSerializer(many=True, help_text="One for each right digit first placed.")
    stall_ms = s.IntegerField(help_text="The shortest wait that is a stall at this player’s pace.")
    more_stalls = s.BooleanField(help_text="Only the longest are listed.")
    more_mistakes = s.BooleanField(help_text="Only the first are listed.")
    move_count = s.IntegerField()
    log_complete = s.BooleanField(help_text="The moves lead to the attempt’s last board.")
    help_known = s.BooleanField(help_text="False if there was help at an unknown time.")


class PositionQuerySerializer(s.Serializer[Any]):
    move = s.IntegerField(default=0, help_text="Start after this many moves. 0 is the puzzle.")


class PathStepSerializer(s.Serializer[Any]):
    grid = s.CharField(help_text="The digits before the step.")
    notes = s.ListField(
        child=s.ListField(child=s.IntegerField()), help_text="Each cell’s candidates before it."
    )
    step = HintSerializer()


class WalkthroughSerializer(s.Serializer[Any]):
    move = s.IntegerField(help_text=MOVE)
    grid = s.CharField(help_text="The player’s digits then, without the wrong ones.")
    wrong = s.ListField(child=s.IntegerField(), help_text="The cells that those were taken from.")
    steps = PathStepSerializer(many=True)
