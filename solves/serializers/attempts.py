"""The shapes of an attempt, its hints and its replay, and of a game played offline."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Flag, Text, WholeNumber
from games.engine.techniques import ALL_TECHNIQUES
from games.lookup import MAX_LINK_LENGTH
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from games.variants import require_level_of
from solves.board import BRANCH_STEPS, COLOURS
from solves.models import OPEN, Source, Status, Unranked
from solves.moves import MAX_ATTEMPT_CHANGES, MAX_BATCH_MOVES, MAX_KEY_LENGTH, MAX_MS, MAX_REVISION
from solves.offline import MAX_HELD

AGO_LIMIT_MS = 10**12


def _candidate(**options: Any) -> s.ListField:
    """A `[cell, digit]`."""
    return s.ListField(child=s.IntegerField(), min_length=2, max_length=2, **options)


class DrawnMarkSerializer(s.Serializer[Any]):
    kind = s.CharField(
        help_text="For the reason `pattern`, `opposite` or, on a filled cell, `ruling`. "
        "For the move `removed` or `placed`."
    )
    cell = s.IntegerField()
    digit = s.IntegerField()


class DrawnLinkSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`strong` or `weak`.")
    start = _candidate()
    end = _candidate()
    directed = s.BooleanField(help_text="Whether it is read from its start to its end only.")


class MeaningSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="That of a mark or a link, or `start`.")
    text = s.CharField()


class DrawingSerializer(s.Serializer[Any]):
    candidates = s.ListField(child=_candidate(), help_text="Each `[cell, digit]` to show.")
    marks = DrawnMarkSerializer(many=True, help_text="A later one replaces an earlier one.")
    links = DrawnLinkSerializer(many=True)
    start = s.ListField(child=_candidate(), help_text="Where a chain starts.")
    legend = MeaningSerializer(many=True)


class StartSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices, required=False, help_text="Deal a game of this level.")
    variant = s.ChoiceField(
        Variant.choices, required=False, help_text="With `level`. Classic by default."
    )
    game = Text(
        required=False,
        max_length=MAX_LINK_LENGTH,
        help_text="Play the game with this code or link.",
    )
    collection = Text(
        required=False,
        max_length=MAX_LINK_LENGTH,
        help_text="With `game`, the code of a collection that holds it, whose owner sees your go.",
    )
    challenge = Text(required=False, max_length=64, help_text="Race the solve with this token.")
    daily = s.ChoiceField(LevelName.choices, required=False, help_text="Play this level’s daily.")
    date = Text(required=False, max_length=32, help_text="With `daily`, a past day: YYYY-MM-DD.")
    own = Text(
        required=False,
        max_length=MAX_LINK_LENGTH,
        help_text="The code or link of a puzzle that you entered.",
    )
    practice = s.ChoiceField(
        list(ALL_TECHNIQUES), required=False, help_text="Play a new game that needs this technique."
    )
    contest = Text(
        required=False,
        max_length=MAX_LINK_LENGTH,
        help_text="The code of a contest that you have joined. 409 until its countdown ends.",
    )
    relaxed = Flag(
        default=False,
        help_text="Makes a new attempt unranked, and gives its answer. A resumed one is unchanged.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        ways = ("level", "game", "challenge", "daily", "own", "practice", "contest")
        if sum(way in attrs for way in ways) != 1:
            raise s.ValidationError(
                _("Give exactly one of: %(names)s.") % {"names": ", ".join(ways)}
            )
        if "date" in attrs and "daily" not in attrs:
            raise s.ValidationError({"date": _("Goes only with “daily”.")})
        variant = attrs.get("variant", Variant.CLASSIC)
        if "level" in attrs:
            require_level_of(variant, attrs["level"])
        elif variant != Variant.CLASSIC and "daily" not in attrs:
            raise s.ValidationError({"variant": _("Goes only with “level”.")})
        return attrs


class ChangeSerializer(s.Serializer[Any]):
    """Sets just the fields that it names. A smaller grid has fewer cells and digits."""

    cell = s.IntegerField(min_value=0, max_value=80, required=False)
    digit = s.IntegerField(min_value=0, max_value=9, required=False, help_text="0 erases.")
    notes = s.ListField(
        child=s.IntegerField(min_value=1, max_value=9), max_length=9, required=False
    )
    eliminated = s.ListField(
        child=s.IntegerField(min_value=1, max_value=9),
        max_length=9,
        required=False,
        help_text="Digits taken out of the automatic candidates. Noting one brings it back.",
    )
    corner = s.ListField(
        child=s.IntegerField(min_value=1, max_value=9),
        max_length=9,
        required=False,
        help_text="Corner marks.",
    )
    colour = s.IntegerField(
        min_value=0,
        max_value=COLOURS,
        required=False,
        help_text="0 is none. A given takes one too.",
    )


class MoveSerializer(ChangeSerializer):
    """One change (`cell`), or one of `changes`, `undo`, `redo` and `restart`."""

    t = s.IntegerField(min_value=0, max_value=MAX_MS, help_text="The game’s clock, in ms.")
    changes = ChangeSerializer(many=True, required=False)
    undo = s.BooleanField(required=False)
    redo = s.BooleanField(required=False)
    restart = s.BooleanField(required=False)
    branch = s.ChoiceField(
        BRANCH_STEPS,
        required=False,
        help_text="Beside `changes`, which may then be empty. `start` sets a checkpoint. `keep` "
        "and `back` end the branch, and the changes of `back` lead back to the checkpoint.",
    )


class BatchSerializer(s.Serializer[Any]):
    revision = s.IntegerField(min_value=0, max_value=MAX_REVISION, help_text="The last one known.")
    batch = s.CharField(max_length=MAX_KEY_LENGTH, help_text="A resent id is saved once.")
    moves = s.ListField(child=MoveSerializer(), max_length=MAX_BATCH_MOVES)
    left_t = s.IntegerField(
        min_value=0,
        max_value=MAX_MS,
        required=False,
        help_text="The game’s clock when the board was hidden or closed. It changes no time.",
    )


class SavedSerializer(s.Serializer[Any]):
    revision = s.IntegerField(help_text="The revision that this batch made.")
    elapsed_ms = s.IntegerField()
    save_every_ms = s.IntegerField(
        help_text="Please gather moves for this long before the next save. It rises when the site "
        "is busy, to at most a minute. A save that comes sooner is taken all the same."
    )


class AgoSerializer(s.Serializer[Any]):
    ago_ms = WholeNumber(
        min_value=0, max_value=AGO_LIMIT_MS, default=0, help_text="How long ago it happened."
    )


class PauseSerializer(AgoSerializer):
    paused_t = WholeNumber(
        min_value=0,
        max_value=MAX_MS,
        required=False,
        help_text="The game’s clock at the pause. It takes the place of `ago_ms`.",
    )


class BoardSerializer(s.Serializer[Any]):
    board = Text(max_length=81, help_text="A digit for each cell.")
    finished_t = WholeNumber(
        min_value=0,
        max_value=MAX_MS,
        required=False,
        help_text="The game’s clock when the board was complete. If the finish arrives over ten "
        "seconds later, the reply is 409 `late_finish`: send it again with `late`.",
    )
    late = s.ChoiceField(
        ["keep", "pause"], required=False, help_text="`pause` takes `finished_t`, and unranks."
    )


class OwnHelpSerializer(s.Serializer[Any]):
    """Help that the sender gave from the answer that it holds."""

    helped = Flag(default=False, help_text="Whether there was any. It unranks.")
    help_ms = s.ListField(
        child=WholeNumber(min_value=0, max_value=MAX_MS),
        max_length=MAX_ATTEMPT_CHANGES,
        required=False,
        help_text="The game’s clock at each. It implies `helped`.",
    )


class GiveUpSerializer(OwnHelpSerializer):
    finished_t = WholeNumber(
        min_value=0, max_value=MAX_MS, required=False, help_text="The game’s clock at the time."
    )


class FinishSerializer(BoardSerializer, OwnHelpSerializer):
    """The board, and optionally a last batch."""

    revision = s.IntegerField(min_value=0, max_value=MAX_REVISION, required=False)
    batch = s.CharField(max_length=MAX_KEY_LENGTH, required=False)
    moves = s.ListField(child=MoveSerializer(), max_length=MAX_BATCH_MOVES, required=False)


class AttemptSummarySerializer(ShapeSerializer):
    id = s.IntegerField()
    game = s.CharField(help_text="The game’s code.")
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField(help_text="size² digits, row by row, 0 for a blank.")
    board = s.CharField()
    revision = s.IntegerField()
    status = s.ChoiceField(Status.choices)
    daily_date = s.DateField(allow_null=True, help_text="Which day’s daily its game is.")
    contest = s.CharField(allow_null=True, help_text="The code of the contest that it is in.")
    relaxed = s.BooleanField()
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True, help_text="The first.")
    unranked_message = s.CharField(allow_blank=True, help_text="Names every reason.")
    elapsed_ms = s.IntegerField()
    left_t = s.IntegerField(allow_null=True, help_text="That of the last save, until a pause.")
    discarded = s.BooleanField(help_text="Left for another game. A move brings it back.")
    started_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        # `source` cannot be declared above: a serializer uses that name itself.
        return {**super().get_fields(), "source": s.ChoiceField(Source.choices)}


class AttemptSerializer(AttemptSummarySerializer):
    notes = s.ListField(child=s.ListField(child=s.IntegerField()), help_text="For each cell.")
    eliminated = s.ListField(child=s.ListField(child=s.IntegerField()), help_text="For each cell.")
    corner = s.ListField(child=s.ListField(child=s.IntegerField()), help_text="For each cell.")
    colour = s.ListField(child=s.IntegerField(), help_text="For each cell: 0 for none, or 1 to 6.")
    moves = MoveSerializer(many=True)
    idle_ms = s.IntegerField(help_text="The time since the last write.")
    closes_t = s.IntegerField(
        allow_null=True, help_text="The game’s clock at its contest’s time limit, while it is open."
    )
    pupil = s.BooleanField(
        help_text="Whether a pupil plays it. They are on no table, so say nothing of ranking."
    )
    answer = s.CharField(
        required=False,
        help_text="Once the attempt is over, or if it is relaxed. While its contest is on, only "
        "once it is solved.",
    )


class StageSerializer(s.Serializer[Any]):
    text = s.CharField()
    area = s.ListField(child=s.IntegerField(), help_text="The cells to look among.")
    cells = s.ListField(child=s.IntegerField(), help_text="The cells that show why.")
    targets = s.ListField(child=s.IntegerField(), help_text="The cells that change.")


def _candidates(**options: Any) -> s.ListField:
    """A list of `[cell, digit]`."""
    pair = s.ListField(child=s.IntegerField(), min_length=2, max_length=2)
    return s.ListField(child=pair, **options)


class PatternSerializer(s.Serializer[Any]):
    cells = s.ListField(child=s.IntegerField())
    digits = s.ListField(child=s.IntegerField())
    units = s.ListField(
        child=s.IntegerField(), help_text="Rows from 0, then columns, regions and diagonals."
    )
    cages = s.ListField(child=s.IntegerField(), help_text="Indices into a killer’s `cages`.")
    chain = s.ListField(
        child=_candidates(), help_text="Nodes, whose links are strong and weak in turn."
    )
    colours = s.ListField(child=s.ListField(child=s.IntegerField()), help_text="Their cells.")
    variant = s.CharField(allow_blank=True, help_text="Which of a technique’s arguments applies.")


class HintStepSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(["wrong_digit", "missing_note", "step", "reveal"])
    title = s.CharField()
    technique = s.CharField(allow_null=True)
    learn_url = s.CharField(allow_null=True)
    stages = StageSerializer(many=True, help_text="Where to look, why, and the move.")
    changes = ChangeSerializer(many=True, help_text="The move, to send as `changes`.")
    candidates = ChangeSerializer(many=True, help_text="Those that the reason speaks of.")
    placements = _candidates(help_text="Each `[cell, digit]` that a step proves right.")
    eliminations = _candidates(help_text="Each `[cell, digit]` that a step proves wrong.")
    pattern = PatternSerializer(allow_null=True, help_text="A step’s evidence.")
    drawing = DrawingSerializer(allow_null=True, help_text="How to draw it on a board.")


class HintSerializer(HintStepSerializer):
    rests_on = HintStepSerializer(
        many=True, help_text="The steps that it depends on, which the notes show as made, in order."
    )


class HintedAttemptSerializer(AttemptSerializer):
    hint = HintSerializer()


class CheckedAttemptSerializer(AttemptSerializer):
    wrong = s.ListField(child=s.IntegerField(), help_text="The cells whose digit is wrong.")
    undos = s.IntegerField(help_text="How many undos go back to the last board with no mistake.")


class AttemptPageSerializer(s.Serializer[Any]):
    results = AttemptSummarySerializer(many=True)
    next_page = s.IntegerField(allow_null=True)


class StallSerializer(s.Serializer[Any]):
    from_ms = s.IntegerField()
    to_ms = s.IntegerField()
    board = s.CharField()
    hint = HintSerializer(help_text="The step that was available.")


class ReplaySerializer(ShapeSerializer):
    username = s.CharField(allow_null=True)
    game = s.CharField()
    puzzle = s.CharField()
    elapsed_ms = s.IntegerField()
    moves = MoveSerializer(many=True)
    stall = StallSerializer(allow_null=True, help_text="The longest wait between two digits.")


class HeldStockSerializer(s.Serializer[Any]):
    held = s.ListField(
        child=Text(max_length=64),
        max_length=MAX_HELD,
        required=False,
        help_text="The tickets of the games that the device holds and has not started.",
    )


class StockGameSerializer(ShapeSerializer):
    ticket = s.CharField(help_text="Send it back with the game once that is over.")
    game = s.CharField(help_text="The game’s code.")
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    answer = s.CharField()


class StockSerializer(s.Serializer[Any]):
    owner = s.CharField(help_text="Stands for the player whose tickets these are.")
    games = StockGameSerializer(many=True, help_text="Those to add.")
    spent = s.ListField(child=s.CharField(), help_text="Those of `held` that you cannot play.")
    complete = s.BooleanField(help_text="If false, more games are due: ask again.")


class OfflinePlaySerializer(OwnHelpSerializer):
    ticket = Text(max_length=64)
    key = Text(max_length=MAX_KEY_LENGTH, help_text="Your id for this play. It is stored once.")
    status = s.ChoiceField(Status.choices, help_text="`solved` or `given_up`.")
    board = Text(max_length=81)
    started_at = s.DateTimeField()
    finished_at = s.DateTimeField(required=False, help_text="By default, the start plus the time.")
    elapsed_ms = WholeNumber(help_text="The device’s time, less pauses.")

    def validate_status(self, status: str) -> str:
        if status in OPEN:
            raise s.ValidationError(_("Send an offline game once it is solved or given up."))
        return status


class OfflineGameSerializer(OfflinePlaySerializer):
    """A stock game that is over, with all its moves."""

    moves = s.ListField(child=MoveSerializer(), max_length=MAX_ATTEMPT_CHANGES)
