"""A released named tuple unpacks, compares and pickles as it did."""

import copy
import json
import pickle
from importlib import import_module

import pytest

from curation.admin.suggestions import Row
from games.engine.assessment import Graded
from games.engine.formats.entry import Entry, Named
from games.engine.formats.writers import Format, Record
from games.engine.geometry import FIXED
from games.engine.grader import Outline
from ratings.known import Known
from tests.contract.names import STARTS_THE_SITE
from tests.contract.record import RELEASES

DIAGONAL = FIXED["diagonal"]


def test_every_tuple_of_the_first_release_keeps_its_items():
    names = json.loads((RELEASES / "1.0.0.json").read_text(encoding="utf-8"))["names"]
    before, today = {}, {}
    for full_name, arguments in names.items():
        module, name = full_name.split(":")
        if module == STARTS_THE_SITE or not arguments or "." in name:
            continue
        kind = getattr(import_module(module), name)
        if isinstance(kind, type) and issubclass(kind, tuple):
            before[full_name] = tuple(argument.rstrip("?") for argument in arguments)
            today[full_name] = kind._fields
    assert len(today) == 38
    assert today == before


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        *((kind, "geometry", DIAGONAL) for kind in (Entry, Named, Graded, Record, Outline)),
        (Format, "variants", ("killer",)),
        (Known, "is_guess", True),
        (Row, "retirable", True),
    ],
)
def test_a_new_value_travels_beside_the_items(kind, name, value):
    items = tuple(range(len(kind._fields)))
    made = kind(*items, **{name: value})
    assert (*made,) == made == items
    assert hash(made) == hash(items)
    assert kind._make(items) == kind(*items)
    assert getattr(kind._make(items), name) != value
    for same in (
        pickle.loads(pickle.dumps(made)),
        copy.deepcopy(made),
        made._replace(**{kind._fields[0]: 0}),
        kind(*items)._replace(**{name: value}),
    ):
        assert (type(same), same, getattr(same, name)) == (kind, made, value)
    with pytest.raises(AttributeError):
        setattr(made, name, value)


def test_the_same_givens_in_another_geometry_are_another_entry():
    assert Entry(1, "0" * 81, None, DIAGONAL) != Entry(1, "0" * 81)
    assert len({Entry(1, "0" * 81, None, DIAGONAL), Entry(1, "0" * 81)}) == 2
