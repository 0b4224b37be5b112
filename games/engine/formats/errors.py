"""Why a file, or an entry in it, cannot be read."""

from games.engine.errors import BadPuzzle

SENTENCES = {
    "no_puzzles": "No puzzle was found. A puzzle has 81, 36 or 16 cells.",
    "binary_file": "This is a {kind} file, not text. Save the puzzles as text or CSV.",
    "rounded_number": (
        "A spreadsheet turned the puzzle into a number ({number}); save the column as text."
    ),
    "row_length": "A row of the grid has {count} cells, not 9.",
    "several_digits": "Row {row} has a cell of several digits, in a grid that also has blanks.",
    "missing_puzzle": "This entry has no puzzle.",
    "no_blanks": "The grid is already full: it is a solution, not a puzzle.",
    "line_too_long": "The line is longer than {limit} characters.",
    "value_too_long": "A value is longer than {limit} characters; the rest was not read.",
    "too_deep": "The file is nested more than {limit} deep; the rest was not read.",
    "broken_json": "The JSON is broken here, so none of it was read.",
    "json_too_long": "The JSON is longer than {limit} characters. Write one record a line.",
    "broken_xml": "The XML is broken here ({reason}); the rest was not read.",
    "broken_saved_game": "The saved game does not describe 81 cells.",
    "saved_game_version": "The saved game has data version {version}; 1 to 5 can be read.",
    "xml_entities": "The XML declares entities or refers to another file, which is not allowed.",
    "small_row": "Row {row} of the grid has {count} cells, not {size}.",
    "missing_regions": "A jigsaw needs its regions. Give it as a Solo game ID or as JSON.",
    "missing_cages": "A killer needs its cages. Give it as a Solo game ID or as JSON.",
    "broken_cages": "Cage {number} needs a sum, and a list of cells from 0 to 80.",
    "other_rule": "The puzzle has a rule that this site does not have: {rule}.",
    "unknown_form": "This looks like a puzzle, but it is written in a way that cannot be read.",
    "other_size": "The puzzle is {size}×{size}. Only 4×4, 6×6 and 9×9 can be read.",
    "written_rule": (
        "The puzzle does not have exactly one solution. "
        "It may need a rule that is only in its text: “{rules}”"
    ),
    "broken_link": "The link is cut short or damaged. Copy the whole of it again.",
    "link_too_long": "The link unpacks to more than {limit} characters, too many for a puzzle.",
    "short_link": (
        "This is a short link, which holds no puzzle, and links are never opened here. "
        "Use the long link that holds the whole puzzle."
    ),
    "sudokupad_form": (
        "This link is in SudokuPad's own form, which cannot be read. "
        "Use the puzzle's f-puzzles link, if it has one."
    ),
    "cage_sums": "A cage has no sum, or more than one.",
    "other_game": "This is a saved game of {game}. Only those of Solo, the Sudoku, can be read.",
    "solo_seed": "This is a random seed of Solo. Give the game ID, which has a colon, instead.",
    "solo_boxes": (
        "Solo's {kind} has boxes of {high}x{wide}. Only boxes of 2x2, 2x3 and 3x3 can be read."
    ),
    "solo_mixed": "Solo's {kind} is a {first} {second}. Only one of the two at a time can be read.",
    "solo_size": "Solo's {kind} is a {variant} of size {size}. Only size 9 can be read.",
    "solo_givens": "The givens in the game ID do not describe {cells} cells.",
    "solo_regions": "The regions in the game ID are missing or broken.",
    "solo_cages": "The cages in the game ID are missing or broken.",
    "solo_sums": "The game ID does not give one sum for each cage.",
    "solo_z": "The game ID has a z among its walls, which Solo itself reads in two ways.",
}
_NUMBERED_ROW = "Row {row} of the grid has {count} cells, not 9."


class BadInput(BadPuzzle):
    """A fault in how a puzzle is written down, rather than in the puzzle."""

    def __str__(self) -> str:
        if self.cause == "row_length" and "row" in self.details:
            return _NUMBERED_ROW.format_map(self.details)
        return SENTENCES[self.cause].format_map(self.details)
