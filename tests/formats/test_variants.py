import json
import re
from math import isqrt

import pytest

from games.engine.assessment import Graded, assess
from games.engine.formats import read_text
from games.engine.formats.solo import write_id
from games.engine.geometry import jigsaw
from tests.formats.puzzles import SOLO, A, B, grid, read
from tests.formats.variant_puzzles import (
    CLASSIC,
    DIAGONAL,
    FOUR,
    JIGSAW,
    KILLER,
    SIX,
    record,
    shapes,
)

ENTRIES = [FOUR, SIX, DIAGONAL, JIGSAW, KILLER, CLASSIC]


def cause(text, variant=None):
    [entry] = read_text(text, variant)
    return assess(entry).error.cause


def rows(puzzle, blank=".", between=""):
    size = isqrt(len(puzzle))
    cells = [blank if cell == "0" else cell for cell in puzzle]
    return [between.join(cells[at : at + size]) for at in range(0, len(cells), size)]


def boxed(puzzle):
    half = isqrt(len(puzzle)) // 2
    lines = [f"| {' '.join(row[:half])} | {' '.join(row[half:])} |" for row in rows(puzzle)]
    bands = ["\n".join(lines[at : at + 2]) for at in range(0, len(lines), 2)]
    return "\n+-----+-----+\n".join(["", *bands, ""])


def markdown(puzzle):
    first, *rest = (f"| {row} |" for row in rows(puzzle, " ", " | "))
    return "\n".join([first, "|" + "---|" * isqrt(len(puzzle)), *rest])


def numbered(puzzle):
    heading = "  " + " ".join("123456"[: isqrt(len(puzzle))])
    return "\n".join([heading, *(f"{n} {row}" for n, row in enumerate(rows(puzzle, ".", " "), 1))])


SPELLINGS = {
    "line": lambda p: p,
    "dots": lambda p: p.replace("0", "."),
    "spaced": " ".join,
    "slashes": lambda p: "/".join(rows(p)),
    "remark": lambda p: f"{p} # easy, score 12",
    "link": lambda p: f"https://example.org/play?puzzle={p}&from=me",
    "table": lambda p: f"id,puzzle,level\n7,{p},easy\nTotal",
    "rows": lambda p: "\n".join(rows(p)),
    "zeros": lambda p: "\n".join(rows(p, "0")),
    "dashes": lambda p: "\n".join(rows(p, "-", " ")),
    "titled": lambda p: "For Mia\n2026\n" + "\n".join(rows(p, "0", " ")),
    "loose": lambda p: "\n\n".join(rows(p)),
    "sheet": lambda p: "\n".join(rows(p, "", ",")),
    "margin": lambda p: "\n".join(f"{row}," for row in rows(p, "", ",")),
    "tabs": lambda p: "\n".join(rows(p, "", "\t")),
    "letters": lambda p: "\n".join(f"{'ABCDEF'[n]} {r}" for n, r in enumerate(rows(p, ".", " "))),
    "numbered": numbered,
    "boxed": boxed,
    "markdown": markdown,
    "json cells": lambda p: json.dumps({"puzzle": list(map(int, p))}),
    "json rows": lambda p: json.dumps([list(map(int, row)) for row in rows(p, "0")]),
    "json string": lambda p: json.dumps([p]),
}


@pytest.mark.parametrize("variant", SOLO)
def test_a_solo_id_is_a_proper_puzzle_and_is_written_back_the_same(variant):
    [entry] = read_text(SOLO[variant])
    assert entry.geometry.variant == variant
    assert isinstance(assess(entry), Graded)
    assert write_id(entry.puzzle, entry.geometry) == SOLO[variant]


@pytest.mark.parametrize(
    "around",
    ["{}  easy  12", '3,"{}",hard', "https://example.org/solo.html#{}", '["{}"]', '{{"id": "{}"}}'],
)
def test_a_solo_id_is_found_among_other_text(around):
    for entry, game_id in zip(ENTRIES, SOLO.values(), strict=True):
        assert shapes(read_text(around.format(game_id))) == shapes([entry])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4x4:a1_12_3b16_4c5_6_7_8d9_10_11e", "solo_boxes"),
        ("3x2:4a1_2b5a6d6h4d5a2b4_6a5", "solo_boxes"),
        (SOLO["killer"].replace("3x3k", "9jk"), "solo_mixed"),
        ("2x2k:p,ba_____a__a_aaaa,9b4_5a5a3_8a6d", "solo_size"),
        ("3x3kda#123456789", "solo_seed"),
        (SOLO["diagonal"] + "b", "solo_givens"),
        ("2x2:5o", "digit_too_large"),
        (SOLO["jigsaw"].split(",")[0], "solo_regions"),
        (SOLO["jigsaw"] + "z", "solo_z"),
        ("9j:zzzc," + "_" * 145, "region_count"),
        ("3x3k:zzzc", "solo_cages"),
        (SOLO["killer"].rsplit(",", 1)[0] + ",zzzc", "solo_sums"),
    ],
)
def test_a_solo_id_that_cannot_be_read_says_why(text, expected):
    assert cause(text) == expected


def test_a_layout_that_an_id_cannot_describe_is_not_written():
    assert write_id("0" * 81, jigsaw(cell // 9 for cell in range(81))) is None


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("entry", [FOUR, SIX], ids=["4x4", "6x6"])
def test_a_small_grid_is_read_however_it_is_written(entry, spelling):
    text = SPELLINGS[spelling](entry.puzzle)
    assert shapes(read_text(text)) == shapes([entry])
    assert read(f"{text}\n\n" * 30) == [entry.puzzle] * 30


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nNext\n"])
def test_sizes_mix_in_a_file_and_a_solution_is_skipped(between):
    puzzles = [FOUR.puzzle, assess(FOUR).answer, SIX.puzzle, A, SIX.puzzle, FOUR.puzzle]
    text = between.join("\n".join(rows(puzzle)) for puzzle in puzzles)
    assert read(text) == [puzzles[0], *puzzles[2:]]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([re.sub("[1-6]", "7", SIX.puzzle, count=1)], "digit_too_large"),
        (rows(re.sub("[1-6]", "7", SIX.puzzle, count=1)), "digit_too_large"),
        (rows(SIX.puzzle)[:5], "small_cell_count"),
        ([*rows(SIX.puzzle)[:5], "1...."], "small_row"),
        ([*rows(SIX.puzzle)[:5], "1.o..."], "character"),
        ([A[:36]], "cell_count"),
        ([B[:16]], "cell_count"),
        (grid(A).split()[:4], "cell_count"),
    ],
)
def test_a_broken_grid_is_refused_as_the_size_that_it_was_meant_to_be(lines, expected):
    assert cause("\n".join(lines)) == expected


def test_a_named_variant_is_for_plain_cells_only():
    text = "\n".join([DIAGONAL.puzzle, SOLO["classic"], json.dumps(SOLO["killer"]), FOUR.puzzle])
    assert shapes(read_text(text, "diagonal")) == shapes([DIAGONAL, CLASSIC, KILLER, FOUR])
    assert cause(A, "killer") == "missing_cages"
    assert cause(A, "jigsaw") == "missing_regions"
    assert cause(A, "6x6") == cause(SIX.puzzle[1:], "6x6") == "small_cell_count"
    assert cause(A[:36], "6x6") == "digit_too_large"


@pytest.mark.parametrize("options", [{}, {"indent": 1}, {"sort_keys": True}])
def test_json_carries_the_shape_in_any_order(options):
    text = json.dumps(list(map(record, ENTRIES)), **options)
    assert shapes(read_text(text)) == shapes(ENTRIES)


def test_regions_or_cages_show_the_variant_by_themselves():
    records = [record(entry, variant=None) for entry in (JIGSAW, KILLER, CLASSIC)]
    del records[1]["puzzle"]
    assert shapes(read_text(json.dumps(records))) == shapes([JIGSAW, KILLER, CLASSIC])


def test_a_broken_layout_is_refused_with_its_cause():
    first, *rest = record(KILLER)["cages"]
    regions = JIGSAW.geometry.regions
    faults = {
        "cage_overlap": record(KILLER, cages=[first, first, *rest]),
        "cage_sum": record(KILLER, cages=[first | {"sum": 46}, *rest]),
        "cage_gap": record(KILLER, cages=rest),
        "broken_cages": record(KILLER, cages=[first | {"cells": [0, 81]}, *rest]),
        "region_size": record(JIGSAW, regions=regions[:-1] + "1"),
        "region_split": record(JIGSAW, regions=regions[-1] + regions[1:-1] + regions[0]),
        "region_cells": record(JIGSAW, regions=regions[1:]),
    }
    assert [cause(json.dumps(fault)) for fault in faults.values()] == list(faults)
