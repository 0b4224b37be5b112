"""The shapes of drills, profiles, reviews and a player's own data."""

from typing import Any

from rest_framework import serializers as s

from clubs.models import MAX_CLUBS, Reaction
from core.api import Flag, Text, WholeNumber
from games.engine.drills import ELIMINATE, PLACE
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from progress.models import DrillOutcome
from progress.skills import RECENT
from solves.models import Source, Status, Unranked
from solves.serializers.attempts import (
    AttemptSummarySerializer,
    HintSerializer,
    HintStepSerializer,
    MoveSerializer,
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


class ExportedAttemptSerializer(AttemptSummarySerializer):
    day = s.DateField()
    helped = s.BooleanField()
    second_go = s.BooleanField(help_text="You had been shown the answer.")
    streak_kept = s.BooleanField(help_text="A second go that still counts for your streak.")
    answer = s.CharField(
        allow_null=True, help_text="Null while it is open, or its contest withholds it."
    )
    moves = MoveSerializer(many=True)


class ExportedAccountSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True)
    email = s.CharField(allow_null=True, allow_blank=True)
    pupil_name = s.CharField(allow_null=True, help_text="What a pupil’s class calls them.")
    guest = s.BooleanField()
    rating = s.IntegerField(allow_null=True, help_text="Null until a ranked solve.")
    proven = s.IntegerField(allow_null=True, help_text="The rating as pages show it.")
    private = s.BooleanField()
    off_leaderboards = s.BooleanField()
    left_leaderboards = s.BooleanField()
    trusted = s.BooleanField()
    banned = s.BooleanField()
    must_rename = s.BooleanField()
    created_at = s.DateTimeField()
    last_visit = s.DateField()
    last_login = s.DateTimeField(allow_null=True)
    two_factor = s.BooleanField(help_text="Whether two-factor log-in is on.")
    tokens_created_at = s.ListField(child=s.DateTimeField())
    token_names = s.ListField(child=s.CharField(allow_blank=True), help_text="In the same order.")


class ExportedSeenSerializer(s.Serializer[Any]):
    game = s.CharField(allow_null=True, help_text="Null while the game is reserved.")
    at = s.DateTimeField()
    with_answer = s.BooleanField(help_text="You were shown its answer outside an attempt.")
    brought = s.BooleanField(help_text="You entered its puzzle yourself.")


class ExportedVoteSerializer(s.Serializer[Any]):
    game = s.CharField()
    verdict = s.CharField()
    created_at = s.DateTimeField()


class ExportedStockSerializer(s.Serializer[Any]):
    game = s.CharField()
    issued_at = s.DateTimeField(help_text="When a device of yours was given it.")
    attempt = s.IntegerField(allow_null=True, help_text="Null until it comes back played.")


class ExportedChallengeSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    token = s.CharField()
    created_at = s.DateTimeField()


class ExportedRaceSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    against_ms = s.IntegerField()


class ExportedClubSerializer(s.Serializer[Any]):
    code = s.CharField()
    name = s.CharField()
    owner = s.BooleanField()
    joined_at = s.DateTimeField()


class ExportedPostSerializer(s.Serializer[Any]):
    club = s.CharField()
    game = s.CharField()
    day = s.DateField()
    title = s.CharField(allow_null=True)


class ExportedReactionSerializer(s.Serializer[Any]):
    club = s.CharField()
    attempt = s.IntegerField(help_text="The other member’s solve.")
    kind = s.ChoiceField(Reaction.Kind.choices)


class ExportedCollectionSerializer(s.Serializer[Any]):
    code = s.CharField()
    title = s.CharField()
    author = s.CharField(allow_blank=True)
    note = s.CharField(allow_blank=True)
    created_at = s.DateTimeField()
    changed_at = s.DateTimeField()
    featured_at = s.DateTimeField(allow_null=True)
    games = s.ListField(child=s.CharField())


class ExportedPlaySerializer(s.Serializer[Any]):
    collection = s.CharField()
    attempt = s.IntegerField(help_text="It was started from that collection’s link.")
    anonymous = s.BooleanField(help_text="The collection’s owner is not told whose it is.")


class ExportedContestSerializer(s.Serializer[Any]):
    code = s.CharField()
    variant = s.CharField()
    level = s.CharField()
    starts_at = s.DateTimeField(allow_null=True)
    host = s.BooleanField()
    nickname = s.CharField(allow_blank=True, help_text="What you were called as a guest.")
    joined_at = s.DateTimeField()
    left = s.BooleanField()
    watching = s.BooleanField()
    removed = s.BooleanField()
    attempt = s.IntegerField(allow_null=True)
    place = s.IntegerField(allow_null=True, help_text="Null until it is over.")
    points = s.IntegerField()


class ExportedReportSerializer(s.Serializer[Any]):
    kind = s.CharField()
    name = s.CharField(allow_blank=True)
    text = s.CharField(allow_blank=True)
    created_at = s.DateTimeField()


class ExportedDrillSerializer(s.Serializer[Any]):
    round = s.IntegerField()
    number = s.IntegerField()
    technique = s.CharField()
    grid = s.CharField()
    layout = s.CharField(allow_blank=True, help_text="A killer’s cages, each as `sum=cell+cell`.")
    own = s.BooleanField(help_text="It was from one of your games.")
    asked_where = s.BooleanField()
    outcome = s.ChoiceField(DrillOutcome.choices, allow_null=True)
    answer = DrillAnswerSerializer(allow_null=True)
    served_at = s.DateTimeField()
    answered_at = s.DateTimeField(allow_null=True)


class ExportedMissedStepSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    technique = s.CharField()
    grid = s.CharField()
    found_at = s.DateTimeField(allow_null=True, help_text="When its drill was answered rightly.")


class ExportedTechniqueTimesSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    unaided_ms = s.JSONField(help_text="By technique, how long the steps without help took.")
    helped = s.ListField(child=s.CharField(), help_text="The techniques at which you had help.")


class OwnDataSerializer(s.Serializer[Any]):
    format = s.CharField()
    version = s.IntegerField()
    exported_at = s.DateTimeField()
    account = ExportedAccountSerializer()
    settings = s.DictField(help_text="As `me/preferences/` gives them.")
    attempts = ExportedAttemptSerializer(many=True)
    seen = ExportedSeenSerializer(many=True)
    offline_stock = ExportedStockSerializer(many=True)
    challenges = ExportedChallengeSerializer(many=True)
    races = ExportedRaceSerializer(many=True)
    votes = ExportedVoteSerializer(many=True)
    clubs = ExportedClubSerializer(many=True)
    club_posts = ExportedPostSerializer(many=True)
    club_reactions = ExportedReactionSerializer(many=True)
    collections = ExportedCollectionSerializer(many=True)
    collection_plays = ExportedPlaySerializer(many=True)
    contests = ExportedContestSerializer(many=True)
    reports = ExportedReportSerializer(many=True)
    drills = ExportedDrillSerializer(many=True)
    missed_steps = ExportedMissedStepSerializer(many=True)
    technique_times = ExportedTechniqueTimesSerializer(many=True)


class PrivacySerializer(s.Serializer[Any]):
    private = Flag(required=False, help_text="Hides your profile and replays from others.")
    left_leaderboards = Flag(required=False, help_text="Takes you off every public table.")


class PrivacyStateSerializer(s.Serializer[Any]):
    private = s.BooleanField()
    left_leaderboards = s.BooleanField()


class DeletionSerializer(s.Serializer[Any]):
    password = Text(trim_whitespace=False, required=False, help_text="A guest sends none.")
    delete_clubs = s.ListField(
        child=Text(max_length=64),
        required=False,
        max_length=MAX_CLUBS,
        help_text="Codes of your own clubs. Any other passes to its longest-standing member.",
    )
