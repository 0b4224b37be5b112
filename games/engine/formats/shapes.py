"""Gives an entry the variant that its JSON record names, or that the reader was told."""

from collections.abc import Iterable, Iterator, Sequence

from games.engine.errors import BadPuzzle
from games.engine.formats.entry import Entry, jigsaw_of
from games.engine.formats.errors import BadInput
from games.engine.formats.small import SMALL
from games.engine.geometry import CLASSIC, FIXED, VARIANTS, Cage, Geometry, killer

# The tokens of a record's `variant`, `regions` and `cages`, each as its mark and its text.
Tokens = Sequence[Sequence[str]]
Shape = dict[str, list[list[str]]]


def as_variant(entries: Iterable[Entry], variant: str | None) -> Iterator[Entry]:
    """The variant is for 81 plain cells. An entry whose content shows another keeps its own."""
    for entry in entries:
        is_open = entry.geometry == CLASSIC and not entry.is_named
        yield _reshaped(entry, variant, {}) if variant and is_open else entry


def with_shape(entry: Entry, shape: Shape) -> Entry:
    """Other programs use these keys too, so a variant that is not ours is passed over."""
    if entry.is_named:
        return entry
    name = "".join(_values(shape.get("variant", []))).strip().casefold()
    if name in VARIANTS:
        return _reshaped(entry, name, shape)
    if _values(shape.get("cages", [])):
        return _reshaped(entry, "killer", shape)
    labels = _labels(shape.get("regions", []))
    is_drawn = len(labels) == len(CLASSIC.cells) and entry.geometry == CLASSIC
    boxes = {(label, box) for label, box in zip(labels, CLASSIC.regions, strict=False)}
    if is_drawn and not len(boxes) == len(set(labels)) == CLASSIC.size:
        return _reshaped(entry, "jigsaw", shape)
    return entry


def _reshaped(entry: Entry, variant: str, shape: Shape) -> Entry:
    expected = len(FIXED.get(variant, CLASSIC).cells)
    error = entry.error
    if entry.puzzle is not None and len(entry.puzzle) != expected:
        error = BadPuzzle("cell_count", count=len(entry.puzzle))
    if error and error.cause == "cell_count" and expected in SMALL:
        count = error.details["count"]
        if count == expected and "digit" in error.details:
            size = SMALL[expected].size
            error = BadPuzzle("digit_too_large", digit=error.details["digit"], size=size)
        elif count != expected:
            error = BadPuzzle("small_cell_count", count=count, cells=expected)
    if error:
        return Entry(entry.line, None, error)
    try:
        return Entry(entry.line, entry.puzzle, None, _geometry(variant, shape), is_named=True)
    except BadPuzzle as fault:
        return Entry(entry.line, None, fault)


def _geometry(variant: str, shape: Shape) -> Geometry:
    if variant == "killer":
        return killer(_cages(shape.get("cages", [])))
    if variant != "jigsaw":
        return FIXED[variant]
    labels = _labels(shape.get("regions", []))
    if not labels:
        raise BadInput("missing_regions")
    if len(labels) != len(CLASSIC.cells):
        raise BadPuzzle("region_cells", count=len(labels), cells=len(CLASSIC.cells))
    return jigsaw_of(labels)


def _values(tokens: Tokens) -> list[str]:
    return [text for mark, text in tokens if not mark and text]


def _labels(tokens: Tokens) -> list[str]:
    """Regions come as one string, as rows, or as a value for each cell."""
    values = _values(tokens)
    return values if len(values) > CLASSIC.size else list("".join("".join(values).split()))


def _cages(tokens: Tokens) -> list[Cage]:
    if not _values(tokens):
        raise BadInput("missing_cages")
    records: list[dict[str, list[str]]] = []
    key = ""
    for (mark, text), (following, _text) in zip(tokens, [*tokens[1:], ("", "")], strict=True):
        if mark == "{":
            records.append({})
        elif following == ":":
            key = text
        elif not mark and records:
            records[-1].setdefault(key, []).append(text)
    if not records:
        raise BadInput("broken_cages", number=1)
    return [_cage(number, record) for number, record in enumerate(records, start=1)]


def _cage(number: int, record: dict[str, list[str]]) -> Cage:
    sums, cells = record.get("sum", []), record.get("cells", [])
    are_numbers = all(text.isdecimal() and len(text) < 10 for text in sums + cells)
    if len(sums) != 1 or not cells or not are_numbers or max(map(int, cells)) not in CLASSIC.cells:
        raise BadInput("broken_cages", number=number)
    return Cage(int(sums[0]), tuple(map(int, cells)))
