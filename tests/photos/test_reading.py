import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont, ImageOps, ImageStat

from games.engine.photos import BadPhoto, read_photo
from games.engine.solver import count_solutions
from tests.formats.puzzles import A_ANSWER, A, B
from tests.photos.drawing import CELL, grid_of, photo_of, saved

ROOT = Path(__file__).parents[2]
BLANKS = [cell for cell in range(81) if A[cell] == "0"]
GIVENS = [cell for cell in range(81) if A[cell] != "0"]


def changed(puzzle, cell, digit):
    return puzzle[:cell] + digit + puzzle[cell + 1 :]


def sure_puzzle(data):
    reading = read_photo(data)
    assert (reading.doubtful, reading.error) == ((), None)
    return reading.puzzle


def wrong_cells(reading, puzzle):
    return {cell for cell in range(81) if reading.puzzle[cell] != puzzle[cell]}


def refusal(data):
    with pytest.raises(BadPhoto) as raised:
        read_photo(data)
    return raised.value.cause


@pytest.mark.parametrize(
    "spoilt",
    [
        {},
        {"tilt": 0.3},
        {"turn": 90},
        {"turn": 180},
        {"turn": 235},
        {"shadow": True},
        {"dark": True},
        {"tilt": 0.2, "turn": -15, "shadow": True},
        {"border": False, "turn": 20},
        {"paper": "#444", "ink": "#222", "lines": "#333"},
    ],
    ids=str,
)
def test_a_photo_is_read(spoilt):
    assert sure_puzzle(photo_of(A, **spoilt)) == A


@pytest.mark.parametrize(
    "style",
    [
        {"fills": dict.fromkeys(range(9), "#e2ebf3") | {GIVENS[9]: "gold"}, "lines": "#ddd"},
        {"fills": dict.fromkeys(GIVENS, "#ccc"), "lines": "#ddd"},
        {"paper": "#121212", "ink": "#ddd", "lines": "#333", "fills": {GIVENS[0]: "#2962ff"}},
        {"notes": {cell: "123456789"[cell % 7 :: 1 + cell % 4] for cell in BLANKS}},
        {"border": False},
        {"font": ImageFont.truetype(ROOT / "solves/font/pictures.otf", 34)},
    ],
    ids=["highlights", "shaded givens", "dark", "notes", "no border", "another font"],
)
def test_a_board_is_found_in_a_tall_screenshot(style):
    screen = Image.new("RGB", (1080, 2400), style.get("paper", "white"))
    draw = ImageDraw.Draw(screen)
    draw.rectangle((0, 0, 1080, 200), "teal")
    draw.text((290, 1160), "1  2  3  4  5  6  7  8  9", "grey", font_size=54)
    screen.paste(grid_of(A, **style), (280, 600))
    assert sure_puzzle(saved(screen, "PNG", compress_level=1)) == A


@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_on_nothing_is_read(ink):
    assert sure_puzzle(saved(grid_of(A, paper=None, ink=ink, lines=ink), "PNG")) == A


@pytest.mark.parametrize(
    ("kind", "mode"), [("WEBP", "RGB"), ("GIF", "P"), ("JPEG", "CMYK"), ("PNG", "1")]
)
def test_other_kinds_of_file_are_read(kind, mode):
    grid = grid_of(A, lines="black").convert(mode, dither=Image.Dither.NONE)
    assert sure_puzzle(saved(grid, kind)) == A


def test_a_scan_of_sixteen_bits_is_read():
    scan = grid_of(A).convert("I").point(lambda value: 9000 + value * 200).convert("I;16")
    assert sure_puzzle(saved(scan, "PNG")) == A


@pytest.mark.parametrize(("orientation", "stored"), [(6, lambda grid: grid), (2, ImageOps.mirror)])
def test_a_wrong_orientation_is_overruled_and_a_mirrored_one_obeyed(orientation, stored):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert sure_puzzle(saved(stored(grid_of(A)), exif=exif)) == A


def test_the_largest_of_several_grids_is_read():
    page = Image.new("RGB", (1000, 800), "white")
    page.paste(grid_of(B).resize((380, 380)), (20, 20))
    page.paste(grid_of(A_ANSWER).resize((300, 300)), (20, 450))
    page.paste(grid_of(A), (440, 200))
    assert sure_puzzle(saved(page)) == A


def test_a_clear_neighbour_is_not_read_instead_of_a_faulty_grid():
    page = Image.new("RGB", (900, 600), "white")
    page.paste(grid_of(B).resize((300, 300)), (20, 20))
    page.paste(grid_of(A[:27] + "0" * 54), (360, 40))
    assert read_photo(saved(page)).puzzle == A[:27] + "0" * 54


def test_yesterdays_answer_is_not_read_instead_of_a_cut_off_grid():
    page = Image.new("RGB", (900, 500), "white")
    page.paste(grid_of(A_ANSWER).resize((300, 300)), (20, 120))
    page.paste(grid_of(B), (360, -2 * CELL - 8))
    reading = read_photo(saved(page))
    assert (reading.puzzle, reading.error.cause) == ("0" * 18 + B[18:], "cut_off_grid")


def test_a_digit_lost_to_glare_is_doubtful_even_if_the_rest_has_one_solution():
    page = grid_of(changed(A_ANSWER, 0, "0"))
    ImageDraw.Draw(page).circle((4.5 * CELL, 4.5 * CELL), 0.8 * CELL, "white")
    reading = read_photo(saved(page))
    assert (reading.puzzle[40], reading.error) == ("0", None)
    assert 40 in reading.doubtful


def test_the_picture_is_the_upright_grid_alone():
    reading = read_photo(photo_of(A, tilt=0.2, turn=100))
    side = reading.picture.width // 9
    assert (reading.picture.mode, reading.picture.size) == ("L", (9 * side, 9 * side))
    corners = [(cell % 9 * side, cell // 9 * side) for cell in range(81)]
    cells = [reading.picture.crop((x + 7, y + 7, x + side - 7, y + side - 7)) for x, y in corners]
    assert [cell for cell in range(81) if ImageStat.Stat(cells[cell]).stddev[0] > 10] == GIVENS


@pytest.mark.parametrize("cell", [GIVENS[0], GIVENS[11], BLANKS[20]])
def test_a_smudged_cell_is_doubtful(cell):
    reading = read_photo(photo_of(A, smudge=[cell]))
    assert (reading.doubtful, reading.error) == ((cell,), None)
    assert wrong_cells(reading, A) <= {cell}
    assert count_solutions(reading.puzzle) == 1


def test_a_misprint_is_shown_as_it_is_and_its_clash_is_marked():
    cell = next(cell for cell in BLANKS if cell // 9 == GIVENS[0] // 9)
    misprint = changed(A, cell, A[GIVENS[0]])
    reading = read_photo(photo_of(misprint))
    assert (reading.puzzle, reading.error.cause) == (misprint, "unsure_reading")
    assert {cell, GIVENS[0]} <= set(reading.doubtful)


@pytest.mark.parametrize(("cut", "turn"), [(0.6, 0), (1, 0), (1, 90), (2, 180)])
def test_a_cut_off_grid_does_not_slip_by_a_row(cut, turn):
    reading = read_photo(photo_of(A, cut=cut, turn=turn))
    assert reading.error.cause == "cut_off_grid"
    assert wrong_cells(reading, A) <= set(reading.doubtful)
    assert reading.puzzle[27:] == A[27:]


def test_a_covered_row_is_noticed_even_if_the_rest_has_one_solution():
    puzzle = A_ANSWER[:40] + "0" + A_ANSWER[41:]
    assert count_solutions(puzzle[:72] + "0" * 9) == 1
    page = ImageOps.expand(grid_of(puzzle), 2 * CELL, "white")
    page.paste("white", (0, 10 * CELL + 4, *page.size))
    reading = read_photo(saved(page))
    assert reading.error.cause == "cut_off_grid"
    assert set(range(72, 81)) <= set(reading.doubtful)


def test_a_solvers_handwriting_is_marked_and_left_out():
    written = {cell: A_ANSWER[cell] for cell in BLANKS[::3]}
    reading = read_photo(photo_of(A, written=written))
    assert (reading.puzzle, reading.error.cause) == (A, "handwriting")
    assert set(written) <= set(reading.doubtful)


def test_a_puzzle_copied_by_hand_is_not_trusted():
    reading = read_photo(photo_of("0" * 81, written={cell: A[cell] for cell in GIVENS}))
    assert reading.error.cause == "handwriting"
    assert wrong_cells(reading, A) <= set(reading.doubtful)


def crossword(size):
    black = dict.fromkeys(range(3, size * size, 5), "black")
    notes = dict.fromkeys(range(0, size * size, 5), "1")
    return grid_of("0" * size * size, fills=black, notes=notes, lines="black")


def checkerboard(squares):
    shades = bytes(255 * ((x + y) % 2) for x in range(squares) for y in range(squares))
    return Image.frombytes("L", (squares, squares), shades).resize((600, 600), 0)


@pytest.mark.parametrize(
    "draw",
    [
        pytest.param(lambda: Image.new("L", (600, 400), "white"), id="blank"),
        pytest.param(lambda: Image.new("L", (1, 1)), id="one pixel"),
        pytest.param(
            lambda: Image.frombytes("L", (500, 500), Random(1).randbytes(250_000)), id="noise"
        ),
        pytest.param(lambda: checkerboard(200), id="checkerboard"),
        pytest.param(lambda: crossword(9), id="crossword of 9"),
        pytest.param(lambda: crossword(13), id="crossword of 13"),
        pytest.param(lambda: grid_of("0" * 81), id="empty grid"),
        pytest.param(lambda: grid_of("100400020050003006" * 2), id="6x6"),
        pytest.param(lambda: grid_of((A + B + A)[:169]), id="13x13"),
    ],
)
def test_other_pictures_have_no_grid(draw):
    assert refusal(saved(draw())) == "no_grid"


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sure_puzzle, [photo_of(A), photo_of(B, turn=90)] * 2)) == [A, B] * 2


def test_only_reading_imports_numpy_and_it_starts_no_threads():
    script = """
import sys, psutil
from games.engine.photos import read_photo
print("numpy" in sys.modules)
read_photo(sys.stdin.buffer.read())
print("numpy" in sys.modules, "django" in sys.modules, psutil.Process().num_threads())
"""
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    output = subprocess.check_output(
        [sys.executable, "-c", script], input=photo_of(A), cwd=ROOT, env=environment
    )
    assert output.split() == [b"False", b"True", b"False", b"1"]
