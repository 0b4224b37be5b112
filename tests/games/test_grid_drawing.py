"""Grids that the server draws, in every geometry."""

import pytest
from django.template.loader import render_to_string

from games.drawing import grid_rows, outline
from games.engine.geometry import CLASSIC, FIXED, Cage, killer


def drawn(geometry):
    rows = grid_rows("0" * len(geometry.cells), geometry=geometry)
    return render_to_string("parts/grid.html", {"rows": rows, "caption": "A grid"})


@pytest.mark.parametrize("geometry", FIXED.values(), ids=FIXED)
def test_a_grid_has_its_geometrys_cells_and_lines(geometry):
    html = drawn(geometry)
    assert (html.count("<tr>"), html.count("<td")) == (geometry.size, geometry.size**2)
    assert html.count('class="walls"') == (geometry != CLASSIC)
    assert ('class="diagonals"' in html) == (geometry.variant == "diagonal")


def test_a_cage_shows_its_sum_once_and_tells_it_in_each_cell():
    html = drawn(killer([Cage(12, (0, 1, 9))]))
    assert html.count(">12</text>") == 1
    assert html.count("Cage 1, sum 12") == 3


def test_an_outline_keeps_its_distance_around_an_inner_corner():
    assert outline((0, 1, 9), 9, 10) == "M190 10L190 90L90 90L90 190L10 190L10 10Z"


def test_a_ring_of_cells_is_outlined_inside_too():
    path = outline((0, 1, 2, 9, 11, 18, 19, 20), 9, 10)
    assert path == "M290 10L290 290L10 290L10 10ZM90 210L210 210L210 90L90 90Z"
