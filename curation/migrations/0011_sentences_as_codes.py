"""Earlier releases stored the history and import reports in English. Now they hold codes.

A sentence that is not listed here stays as it is, and is shown so.
"""

import json
import re
from typing import Any

from django.db import migrations

ROWS_AT_A_TIME = 500
HISTORY = {
    "Generated.": "generated",
    "Retired.": "retired",
    "Restored.": "restored",
    "Published.": "published",
    "Kept at {old}. A curator set the level.": "kept_by_curator",
    "Kept at {old}. The grader sets the level again.": "kept_by_grader",
    "Moved from {old} to {level}. A curator set the level.": "moved_by_curator",
    "Moved from {old} to {level}. The grader sets the level again.": "moved_by_grader",
    "Moved to {level} by the level rules.": "moved_by_rules",
    "Dismissed the suggestion to move it.": "suggestion_dismissed",
    "Scheduled as the {level} daily of {date}.": "became_daily",
    "No longer the {level} daily of {date}. {old_status} again.": "no_longer_daily",
    "No longer the {level} daily of {date}. {old_status}.": "no_longer_daily",
    "Scheduled game {game}.": "scheduled",
    "Unscheduled game {game}.": "unscheduled",
    "Uploaded.": "uploaded",
    "Started to import games as {status}.": "import_started",
    "Added {added}, duplicates {duplicates}, refused {refused}.": "import_finished",
    "Approved.": "approved",
    "Rejected.": "rejected",
    "Undid the decision.": "undone",
    "Trusted the player.": "trusted",
    "Stopped trusting the player.": "distrusted",
    "Trusted the player, as three held solves were approved.": "trusted_by_approvals",
    "Banned.": "banned",
    "Lifted the ban.": "unbanned",
    "Required a new name.": "must_rename",
    "Let them keep their name.": "may_keep_name",
    "Took the player off the leaderboards.": "unlisted",
    "Put the player back on the leaderboards.": "relisted",
    "Hid the nickname.": "nickname_hidden",
    "Gave the nickname back.": "nickname_restored",
    "Dismissed a report.": "report_dismissed",
    "Reopened a report.": "report_reopened",
}
# The first that fits is used.
REMARKS = {
    "Already stored as game {game} ({status}).": "stored_already",
    "Repeats an entry above.": "repeated",
    "Stored, but never dealt: it needs guessing.": "needs_guessing",
    "The JSON breaks off here.": "json_breaks_off",
    "No puzzle was found. A puzzle is 81 cells, on one line or in nine rows.": "no_puzzles",
    "The {unit} at row {row}, column {column} has the same digit twice: {digit}.": "clash",
    "Row {row} of the grid has {count} cells, not 9.": "row_length",
    "The puzzle has no solution.": "no_solution",
    "The puzzle has more than one solution.": "many_solutions",
    "The puzzle has the same digit twice in {unit} {number}: {digit}.": "clash",
    "The puzzle has {count} cells, not 81.": "cell_count",
    "The puzzle has the character '{character}', which is not a digit.": "character",
    "The puzzle has {count} cells, not {cells}.": "small_cell_count",
    "The puzzle has the digit {digit}, but its digits are 1 to {size}.": "digit_too_large",
    "The regions have {count} cells in all, not {cells}.": "region_cells",
    "The grid has {count} regions, not {size}.": "region_count",
    "The region at row {row}, column {column} has {count} cells, not {size}.": "region_size",
    "The region at row {row}, column {column} is not connected.": "region_split",
    "Cage {number} has no cells, or has one that is not in the grid.": "cage_cell",
    "The cell at row {row}, column {column} is in a cage twice.": "cage_overlap",
    "The cell at row {row}, column {column} is in no cage.": "cage_gap",
    "The cage at row {row}, column {column} has {count} cells, more than {size}.": "cage_size",
    "The cage at row {row}, column {column} is not connected.": "cage_split",
    "The cage at row {row}, column {column} cannot make {sum}: only {least} to {most}.": "cage_sum",
    "The sums of the cages add up to {total}, not {expected}.": "cage_total",
    "With its digits, the cage at row {row}, column {column} cannot make {sum}.": "cage_givens",
    "A long search could not decide whether the puzzle has exactly one solution.": "undecided",
    "No puzzle was found. A puzzle is 81, 36 or 16 cells, or a game ID from Solo.": "no_puzzles",
    "This is a {kind} file, not text. Save the puzzles as text or CSV.": "binary_file",
    "A spreadsheet turned the puzzle into a number ({number}); save the column as text.": "rounded_number",
    "A row of the grid has {count} cells, not 9.": "row_length",
    "Row {row} has a cell of several digits, in a grid that also has blanks.": "several_digits",
    "This entry has no puzzle.": "missing_puzzle",
    "The grid is already full: it is a solution, not a puzzle.": "no_blanks",
    "The line is longer than {limit} characters.": "line_too_long",
    "A value is longer than {limit} characters; the rest was not read.": "value_too_long",
    "The file is nested more than {limit} deep; the rest was not read.": "too_deep",
    "The JSON is broken here, so none of it was read.": "broken_json",
    "The JSON is longer than {limit} characters. Write one record a line.": "json_too_long",
    "The XML is broken here ({reason}); the rest was not read.": "broken_xml",
    "The saved game does not describe 81 cells.": "broken_saved_game",
    "The saved game has data version {version}; 1 to 5 can be read.": "saved_game_version",
    "The XML declares entities or refers to another file, which is not allowed.": "xml_entities",
    "Row {row} of the grid has {count} cells, not {size}.": "small_row",
    "A jigsaw needs its regions. Give it as a Solo game ID or as JSON.": "missing_regions",
    "A killer needs its cages. Give it as a Solo game ID or as JSON.": "missing_cages",
    "Cage {number} needs a sum, and a list of cells from 0 to 80.": "broken_cages",
    "The puzzle has a rule that cannot be read: {rule}.": "other_rule",
    "This looks like a puzzle, but it is written in a way that cannot be read.": "unknown_form",
    "This is a random seed of Solo. Give the game ID, which has a colon, instead.": "solo_seed",
    "Solo's {kind} has boxes of {high}x{wide}. Only boxes of 2x2, 2x3 and 3x3 can be read.": "solo_boxes",
    "Solo's {kind} is a {first} {second}. Only one of the two at a time can be read.": "solo_mixed",
    "Solo's {kind} is a {variant} of size {size}. Only size 9 can be read.": "solo_size",
    "The givens in the game ID do not describe {cells} cells.": "solo_givens",
    "The regions in the game ID are missing or broken.": "solo_regions",
    "The cages in the game ID are missing or broken.": "solo_cages",
    "The game ID does not give one sum for each cage.": "solo_sums",
    "The game ID has a z among its walls, which Solo itself reads in two ways.": "solo_z",
}


def pattern_of(sentence: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(sentence)))


def as_code(text: str, codes: dict[re.Pattern[str], str]) -> str:
    for pattern, code in codes.items():
        if found := pattern.fullmatch(text):
            values: dict[str, Any] = found.groupdict()
            if values.get("count", "").isdecimal():  # It chooses a plural form.
                values["count"] = int(values["count"])
            if "old_status" in values:
                values["old_status"] = values["old_status"].lower()
            return json.dumps({"code": code, "values": values})
    return text


def convert(model: Any, field: str, sentences: dict[str, str]) -> None:
    codes = {pattern_of(sentence): code for sentence, code in sentences.items()}
    rows, after = model.objects.order_by("pk").values_list("pk", field), 0
    while batch := list(rows.filter(pk__gt=after)[:ROWS_AT_A_TIME]):
        converted = [model(pk=pk, **{field: as_code(text, codes)}) for pk, text in batch]
        model.objects.bulk_update(converted, [field])
        after = batch[-1][0]


def convert_all(apps: Any, _schema_editor: Any) -> None:
    convert(apps.get_model("admin", "LogEntry"), "change_message", HISTORY)
    convert(apps.get_model("curation", "ImportRemark"), "remark", REMARKS)


class Migration(migrations.Migration):
    dependencies = [("curation", "0010_rights_and_history_of_rules")]

    operations = [migrations.RunPython(convert_all, migrations.RunPython.noop)]
