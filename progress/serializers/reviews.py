"""The shapes of a game's review."""

from typing import Any

from rest_framework import serializers as s

from solves.serializers.attempts import HintSerializer

MOVE = "How many moves of the log had been made."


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
