"""Whatever looks like a puzzle is read with all its rules, or refused by its line."""

import csv
import json
from io import StringIO

import pytest

from games.engine.assessment import assess
from games.engine.formats import read_text
from games.engine.geometry import CLASSIC
from tests.formats.puzzles import A_ANSWER, A, B, grid, read, rows
from tests.formats.variant_puzzles import DIAGONAL, JIGSAW, KILLER, SIX, record, shapes

CAGES = record(KILLER)["cages"]
REGIONS = JIGSAW.geometry.regions
LETTERS = REGIONS.translate(str.maketrans("123456789", "ABCDEFGHI"))
GIVENS = KILLER.puzzle


def cages(cell=int, total=int):
    return [{"sum": total(cage["sum"]), "cells": list(map(cell, cage["cells"]))} for cage in CAGES]


def pair(cell):
    return list(divmod(cell, 9))


def table(*lines):
    text = StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue().replace("\r", "")


def entries(text):
    return list(read_text(text))


@pytest.mark.parametrize("options", [{}, {"indent": 1, "sort_keys": True}])
@pytest.mark.parametrize(
    "fields",
    [
        {"puzzle": GIVENS, "cages": cages(pair)},
        {"puzzle": GIVENS, "cages": cages(float, float)},
        {"puzzle": GIVENS, "cages": cages(lambda cell: list(map(float, pair(cell))), str)},
        {"puzzle": GIVENS, "killer_cages": cages(lambda n: {"row": n // 9, "column": n % 9})},
        {"puzzle": GIVENS, "cages": cages(lambda n: f"r{n // 9 + 1}c{n % 9 + 1}")},
        {"puzzle": GIVENS, "Cages": json.dumps(CAGES)},
        {"puzzle": GIVENS, "variant": "classic", "areas": CAGES},
        {"puzzle": [float(digit) for digit in GIVENS], "cages": CAGES},
        {"puzzle": GIVENS, "constraints": {"cages": CAGES, "thermos": []}},
        {"a": {"puzzle": GIVENS}, "cages": CAGES},
        {"sudoku": GIVENS, "info": {"cages": CAGES}},
        {"board": GIVENS, "bsolved": assess(KILLER).answer, "cages": CAGES},
        {"killer": [{"cages": CAGES}]},
        {"first": {"cages": CAGES}},
    ],
    ids=range(14),
)
def test_cages_are_read_however_a_record_holds_them(fields, options):
    text = json.dumps([fields, {"puzzle": A}], **options)
    assert shapes(entries(text)) == shapes([KILLER, *read_text(A)])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cages": "3=0+1 12=2+3"}, "broken_cages"),
        ({"cages": {"a": CAGES[0]}}, "broken_cages"),
        ({"cages": cages(lambda cell: [0, cell])}, "broken_cages"),
        ({"cages": cages(total=lambda total: total + 0.5)}, "broken_cages"),
        ({"cages": [[3, [0, 1]]]}, "broken_cages"),
        ({"areas": [{"total": 3, "cells": ["R1C1"]}]}, "broken_cages"),
        ({"groups": CAGES}, "other_rule"),
        ({"type": "Killer9x9", "killerCages": None}, "missing_cages"),
        ({"regions": REGIONS[:80]}, "region_cells"),
        ({"regions": {"a": [0, 1, 2]}}, "region_cells"),
        ({"hints": {"cages": CAGES}}, "other_rule"),
        ({"regions": REGIONS, "cages": CAGES}, "other_rule"),
        ({"variant": "diagonal", "cages": CAGES}, "other_rule"),
        ({"variant": "miracle"}, "other_rule"),
        ({"type": "Anti-Knight Sudoku"}, "other_rule"),
        ({"meta": {"variants": ["thermo"]}}, "other_rule"),
        ({"rules": "Normal rules apply. Digits along an arrow add up."}, "other_rule"),
        ({"thermos": [[0, 1, 2]]}, "other_rule"),
        ({"antiKnight": True}, "other_rule"),
        ({"constraints": [{"name": "zipper", "cells": [1, 2]}]}, "other_rule"),
        ({"constraints": {"zipper": [[1, 2]]}}, "other_rule"),
        ({"cageIds": [cell // 3 for cell in range(81)], "cageSums": [15] * 27}, "other_rule"),
        ({"cage_map": "AAB" * 27}, "other_rule"),
        (
            {"zones": [{"total": cage["sum"], "cells": cage["cells"]} for cage in CAGES]},
            "other_rule",
        ),
        ({"groups": [[cage["sum"], cage["cells"]] for cage in CAGES]}, "other_rule"),
        ({"even": [cell % 2 for cell in range(81)]}, "other_rule"),
        ({"thermos": [list(range(row, row + 9)) for row in range(0, 81, 9)]}, "other_rule"),
        ({"type": "daily", "meta": {"type": "Daily Killer"}}, "missing_cages"),
        ({"variant": "杀手数独"}, "missing_cages"),
        ({"groups": [{"cells": [2, 3], "value": 10}]}, "other_rule"),
        ({"groups": json.dumps([{"cells": [2, 3], "target": 10}])}, "other_rule"),
        ({"extra": {"a": {"cells": ["r1c1", "r9c9"]}}}, "other_rule"),
        ({"zones": [{"n": 3, "at": [[0, 0], [0, 1]]}, {"n": 9, "at": [9, 10]}]}, "other_rule"),
        ({"lines": [[0, 10, 20], [30, 31]]}, "other_rule"),
        ({"clues": [{"cells": [2, 3], "value": 10}]}, "other_rule"),
        ({"blocks": {"10": [11, 12], "7": [40, 49]}}, "other_rule"),
        ({"cages": CAGES, "dots": [{"cells": [2, 3]}]}, "other_rule"),
        ({"groups": [{"cells": ["A1", "A2"], "value": 3}]}, "other_rule"),
        ({"groups": [{"cells": "r1c1r1c2", "value": 3}]}, "other_rule"),
        ({"groups": [{"cells": [{"x": 1, "y": 1}, {"x": 1, "y": 2}], "value": 3}]}, "other_rule"),
    ],
    ids=range(40),
)
def test_a_record_is_never_read_without_one_of_its_rules(fields, cause):
    for middle in ({"puzzle": A} | fields, fields | {"puzzle": A}):
        text = "\n".join(map(json.dumps, [{"puzzle": B}, middle, {"puzzle": B}]))
        first, refused, last = entries(text)
        assert (first.puzzle, last.puzzle) == (B, B)
        assert (refused.line, refused.puzzle, refused.error.cause) == (2, None, cause)


@pytest.mark.parametrize(
    "fields",
    [
        {"cages": [], "regions": None, "thermos": [], "diagonal": False, "killerCages": "[]"},
        {"variant": "Standard", "type": "daily", "mode": "hard", "region": "EU"},
        {"rules": "Fill each row, column and box.", "constraints": ["row", "column", "box"]},
        {"settings": {"arrowKeys": True}, "solved": {"killer": 12}},
        {"steps": [{"variant": "type_2", "cages": CAGES[:1]}]},
        {"symmetry": {"type": "diagonal"}, "hardest": {"type": "X"}},
        {"generator": {"symmetry": {"diagonal": True}}},
        {"rules": "Normal sudoku rules. No diagonal constraint.", "type": "diagonal symmetry"},
        *({"variant": name} for name in ("经典", "Classic (9×9)", "easy", 1, "B")),
        {"constraints": [{"type": "row"}, {"type": "column"}, {"type": "box"}]},
        {"stats": [{"sum": 3}], "totals": [{"sum": 3}], "regions": 9},
        {"moves": [{"cells": [2, 3], "note": 4}], "undo": [[10, 11], [11, 12]], "ids": [10, 11]},
        {"units": [{"cells": list(unit)} for unit in CLASSIC.units]},
        {"options": [[1, 2], [3, 4, 5], [8, 9]], "meta": {"ratings": [11, 12], "size": [9, 9]}},
        {"solution": [list(map(int, row)) for row in rows(A_ANSWER)]},
        {
            "solvePath": [{"name": "Naked pair", "cells": [12, 13]}],
            "conflicts": [[12, 13], [3, 12]],
        },
    ],
    ids=range(20),
)
def test_fields_that_add_no_rule_are_passed_over(fields):
    for document in ({"puzzle": A} | fields, fields | {"puzzles": [A]}):
        assert shapes(entries(json.dumps(document))) == shapes(read_text(A))


@pytest.mark.parametrize("givens", ["initialBoard", "puzzle", "givens", "start"])
@pytest.mark.parametrize("progress", ["currentBoard", "board", "userGrid"])
def test_a_players_progress_is_no_second_puzzle(givens, progress):
    fields = [(progress, "5" + A[1:]), (givens, A), ("saved", {"grid": "57" + A[2:]})]
    assert read(json.dumps(dict(fields))) == read(json.dumps(dict(fields[::-1]))) == [A]


def test_another_puzzle_in_a_record_is_not_taken_for_progress():
    assert read(json.dumps({"puzzle": A, "bonus": B})) == [A, B]
    assert read(json.dumps({"first": A, "empty": "0" * 81}))[0] == A


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"puzzles": [DIAGONAL.puzzle] * 20, "variant": "diagonal"}, [DIAGONAL] * 20),
        ({"puzzles": [{"puzzle": DIAGONAL.puzzle}], "type": "Sudoku X"}, [DIAGONAL]),
        ({"grids": [GIVENS], "cages": CAGES}, [KILLER]),
        ({"games": [record(KILLER), record(SIX)], "variants": ["killer", "6x6"]}, [KILLER, SIX]),
        *(
            ({"puzzle": JIGSAW.puzzle, name: labels}, [JIGSAW])
            for name in ("jigsaw", "layout", "boxes")
            for labels in (REGIONS, LETTERS, [list(map(int, row)) for row in rows(REGIONS)])
        ),
    ],
    ids=range(13),
)
def test_a_rule_holds_before_or_after_its_puzzles(fields, expected, order):
    assert shapes(entries(json.dumps(dict(list(fields.items())[::order])))) == shapes(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("variant: diagonal\npuzzle: {A}\nvariant: classic\npuzzle: {B}", "diagonal classic"),
        ("puzzle: {A}\nvariant: diagonal\npuzzle: {B}", "diagonal classic"),
        ("puzzle: {A}\n\nvariant: diagonal\npuzzle: {B}", "classic diagonal"),
        ("- puzzle: {A}\n- id: 2\n  type: diagonal\n  puzzle: {B}", "classic diagonal"),
        ("# Variant: diagonal\n\n{A}\n{B}", "diagonal diagonal"),
        ("cages:\n  - sum: 3\npuzzle: {A}\npuzzle: {B}", "other_rule classic"),
        ("{A}\n\nareas:\n  - sum: 3\n\n{B}", "other_rule classic"),
        ("puzzle: {A}\ngroups:\n  - cells: [2, 3]\n    value: 10\n\n{B}", "other_rule classic"),
        ('puzzle,groups\n{A},"[{{""cells"": [2, 3], ""n"": 10}}]"\n{B},', "other_rule classic"),
        ("{xml}<a><p>{A}</p><g n='10'><cells>2 3</cells></g></a>", "other_rule"),
        ("{xml}<a><p>{A}</p><moves><m cells='2 3'/></moves></a>", "classic"),
        ("{xml}<a><p>{A}</p><solution><row cells='5 7 1'/></solution></a>", "classic"),
        ("{A}\nNaked pair in cells [12, 13]\n{B}", "classic classic"),
        ("{A}\n{answer}\nCages: 3=r1c1+r1c2\n{B}", "other_rule classic"),
        ("{A}\n# Next week, cages: yes!\n{B}", "classic classic"),
        ("Killer, or just hard\n{A}\n{B}", "classic classic"),
        ('{{"variant": "diagonal"}}\n{{"puzzle": "{A}"}}', "diagonal"),
        ('{{"classic": ["{A}"], "diagonal": ["{B}0"]}}', "classic cell_count"),
        ('{{"puzzle": "{A}", "grids": ["{B}0"]}}', "classic cell_count"),
        ('{{"game": "sudoku", "all": [{{"cages": [1]}}, "{B}"]}}', "broken_cages classic"),
        ('{A}\n{{\n"cages": [1],\n"puzzle": "{B}"\n}}', "classic other_rule"),
        ("sudoku,type\n{A},killer\n{B},", "missing_cages classic"),
        ("clues,variant\n{A},diagonal\n{B},A", "diagonal classic"),
        ("puzzle,cage_sums\n{A},12 21\n{B},", "other_rule classic"),
        ('<a><p>{A}</p><cages><cage sum="3"/></cages></a>\n{B}', "other_rule classic"),
        ("{xml}<a><s><d><p>{A}</p></d><cage n='1'/></s><p>{B}</p></a>", "broken_cages classic"),
        ("{xml}<a><l><p>{A}</p><p>{B}</p></l><type>diagonal</type></a>", "diagonal diagonal"),
        ("{xml}<a><p>{A}</p><rules><arrow>1 2</arrow></rules></a>", "other_rule"),
    ],
)
def test_a_rule_in_any_form_goes_to_its_own_puzzle(text, expected):
    found = entries(text.format(A=A, B=B, answer=A_ANSWER, xml='<?xml version="1.0"?>'))
    names = [e.error.cause if e.error else e.geometry.variant for e in found if not e.is_full]
    assert names == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table(["puzzle", "cages"], [GIVENS, json.dumps(CAGES)]), KILLER),
        (table(["givens", "cages"], [GIVENS, json.dumps(CAGES)]), KILLER),
        (f"variant: jigsaw\npuzzle: {JIGSAW.puzzle}\nregions: {REGIONS}", JIGSAW),
        (f"regions: {REGIONS}\npuzzle: {JIGSAW.puzzle}", JIGSAW),
        (table(["id", "regions", "grid"], [1, LETTERS, JIGSAW.puzzle]), JIGSAW),
        (table(["puzzle", "type"], [DIAGONAL.puzzle, "Sudoku X"]), DIAGONAL),
        (f"{JIGSAW.puzzle} {REGIONS}", JIGSAW),
        (f"{JIGSAW.puzzle}\n{LETTERS}", JIGSAW),
        (f"{grid(JIGSAW.puzzle)}\n{grid(REGIONS)}", JIGSAW),
        (json.dumps({"diagonal": [DIAGONAL.puzzle]}), DIAGONAL),
        (json.dumps({"puzzle": SIX.puzzle, "variant": "classic"}), SIX),
        (f"{A}\n{json.dumps(record(KILLER))}", KILLER),
        (f'<?xml version="1.0"?><a><p grid="{JIGSAW.puzzle}" regions="{REGIONS}"/></a>', JIGSAW),
        (f'<?xml version="1.0"?><p><a>{JIGSAW.puzzle}</a><regions>{REGIONS}</regions></p>', JIGSAW),
    ],
    ids=range(14),
)
def test_a_layout_beside_a_puzzle_is_read_with_it(text, expected):
    assert shapes(entry for entry in entries(text) if entry.puzzle != A) == shapes([expected])


@pytest.mark.parametrize(
    "text",
    [
        table(["puzzle", "cages"], [A, "3=0+1 12=2+3"], [B, ""]),
        table(["puzzle", "variant"], [A, "thermo"], [B, "classic"]),
        f"Mine\n{A} cages: 3=r1c1+r1c2\n{B}",
        f"Mine\n{A}\nCages: 3=r1c1+r1c2\n{B}",
        f"[Puzzle]\n{grid(A)}[Cages]\n3 r1c1 r1c2\n[Puzzle]\n{grid(B)}",
        f"Mine\nhttps://www.sudokuwiki.org/sudokux.aspx?bd={A}\n{B}",
        f'<?xml version="1.0"?><a>\n<p><g>{A}</g><cage sum="3"/></p><p><g>{B}</g></p></a>',
        f'<?xml version="1.0"?><a>\n<p><cages><c/></cages><g>{A}</g></p><p><g>{B}</g></p></a>',
        f'<?xml version="1.0"?><a>\n<p grid="{A}"><arrow>1 2</arrow></p><p grid="{B}"/></a>',
    ],
    ids=range(9),
)
def test_no_form_drops_a_rule_that_it_cannot_read(text):
    assert [entry.puzzle or entry.line for entry in entries(text)] == [2, B]


@pytest.mark.parametrize("blank", "Oo#+ ~@n")
def test_any_one_mark_can_be_a_lines_blank(blank):
    assert read(f"{B}\n{A.replace('0', blank)}\n{B}") == [B, A, B]


@pytest.mark.parametrize("blank", "Oo#+")
def test_such_a_line_may_have_other_text_or_another_size(blank):
    assert read(f"7,{A.replace('0', blank)},{A_ANSWER} easy") == [A]
    assert read(SIX.puzzle.replace("0", blank)) == [SIX.puzzle]


@pytest.mark.parametrize(
    "stray",
    [
        *(A.replace("0", blank)[:70] for blank in "O#+ "),
        *(" ".join(A.replace("0", blank)) for blank in "O#"),
        *(grid(A, blank, between) for blank in "Oo#+ =/:!" for between in ("", " ")),
        " ".join(A.replace("0", "+")) + " easy one",
        A.translate(str.maketrans("123456789", "ABCDEFGHI")),
        A.replace("00", "Oo"),
        A.replace("0", " ").rstrip(),
        A.replace("0", " ") + " # easy",
        "/".join(rows(A, "O")),
        f"{A[:45]}  # medium, from Monday",
        f"Monday: {A[:27].replace('0', '.')} easy",
        A.translate(str.maketrans("0123456789", ".ABCDEFGHI")),
        ("1.3.5.7.9.A.C.E.G" * 16)[:256],
        "3 # 4 #\n# # # #\n# 1 # #\n# 2 # 3",
        "https://sudokupad.app/abcdef123",
    ],
    ids=repr,
)
def test_nothing_that_looks_like_a_puzzle_vanishes(stray):
    first, *middle, last = entries(f"{B}\n{stray}\n{B}")
    assert (first.puzzle, last.puzzle) == (B, B)
    assert middle
    assert all(entry.puzzle == A or (entry.error and entry.line > 1) for entry in middle)


def test_a_short_puzzle_in_xml_is_read_or_refused():
    text = f'<?xml version="1.0"?><a><puzzle>{A[:45]}</puzzle><p grid="{SIX.puzzle}"/></a>'
    assert read(text) == [(1, "cell_count"), SIX.puzzle]


def test_a_cut_off_puzzle_in_a_json_list_is_refused():
    assert read(json.dumps([B, A[:45], B])) == [B, (1, "cell_count"), B]


@pytest.mark.parametrize(
    "text",
    [
        "Made on 2026-03-08 at 10:15:00 by version 1.2.3, seed 190283746501928374650192837465",
        "id 000000000000000000000123, order 20260308000000000001",
        "sha256 " + "0123456789abcdef" * 4,
        "https://example.org/2026/03/08/the-best-sudoku-puzzles-of-the-week-number-1234?utm=5678",
        "Level      Count      Mean      Best\nEasy         123       4.5        67",
        "Set 1\nSet 2\nSet 3\nSet 4\nNo. 5\n#6\n#7\n# 8\n# 9",
        "1. Fill each row with 1 2 3 4 5 6 7 8 9, and each column with 1 2 3 4 5 6 7 8 9.",
        "Times: 12:34, 15:27, 18:46, 9:35, 11:52, 14:38, 16:29, 13:47",
    ],
    ids=range(8),
)
def test_remarks_with_figures_are_not_taken_for_puzzles(text):
    assert read(f"{A}\n{text}\n{B}") == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        table([GIVENS, json.dumps(CAGES)]),
        table(["puzzle", "data"], [GIVENS, json.dumps(CAGES)]),
        f"{GIVENS}\n{json.dumps(CAGES)}",
        f"{GIVENS}\nCages\n3: r1c1 r1c2",
        json.dumps({"data": json.dumps({"puzzle": GIVENS, "cages": CAGES}, sort_keys=True)}),
    ],
    ids=range(5),
)
def test_cages_in_text_refuse_their_puzzle(text):
    assert [entry.error and entry.error.cause for entry in entries(text)] == ["other_rule"]


@pytest.mark.parametrize(
    "fields",
    [
        {"boxes": JIGSAW.geometry.region_units},
        {"regions": JIGSAW.geometry.region_units},
        {"pattern": REGIONS},
    ],
    ids=range(3),
)
def test_regions_are_known_by_their_content(fields):
    assert shapes(entries(json.dumps({"puzzle": JIGSAW.puzzle} | fields))) == shapes([JIGSAW])


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ('{"puzzle": "53\n' * 2 + json.dumps({"puzzle": A}), [False, False, True]),
        (json.dumps([{"title": "Mine"}, {"sudoku": B[:45]}, {"sudoku": A}]), [False, True]),
        (json.dumps([{"puzzle": A}], indent=1) + '\nFrom "The Times"', [True]),
    ],
    ids=["broken lines", "a cut-off record", "a remark"],
)
def test_what_is_beside_a_good_record_neither_spoils_it_nor_vanishes(text, is_read):
    assert [entry.puzzle == A for entry in entries(text)] == is_read
