"""What solvers call the rules that the site lacks, by the keys that puzzles have for them."""

from collections.abc import Iterable

from games.engine.formats.entry import one_line
from games.engine.formats.errors import BadInput

_LONGEST_KEY = 40
_MOST_NAMED = 6


def gettext_noop(name: str) -> str:
    """Marks a name for the site's translators, since the engine cannot import Django."""
    return name


# These keys are ours. The others are those of f-puzzles, or of `rules.OTHER_RULES`.
NO_SUM, NO_CAGE, NO_REGION = "no sum", "no cage", "no region"
UNDRAWN_DIAGONAL = "undrawn diagonal"
_KEYS = {
    gettext_noop("a diagonal that is not drawn"): [UNDRAWN_DIAGONAL],
    gettext_noop("cages without a sum"): [NO_SUM],
    gettext_noop("cages that do not cover the grid"): [NO_CAGE],
    gettext_noop("cells outside every region"): [NO_REGION],
    gettext_noop("a single diagonal"): ["diagonal+", "diagonal-"],
    gettext_noop("anti-knight"): ["antiknight"],
    gettext_noop("anti-king"): ["antiking"],
    gettext_noop("disjoint groups"): ["disjointgroups", "disjoint"],
    gettext_noop("non-consecutive neighbours"): ["nonconsecutive"],
    gettext_noop("negative constraints"): ["negative"],
    gettext_noop("thermometers"): ["thermometer", "thermo"],
    gettext_noop("arrows"): ["arrow"],
    gettext_noop("Kropki dots (difference)"): ["difference"],
    gettext_noop("Kropki dots (ratio)"): ["ratio"],
    gettext_noop("XV sums"): ["xv"],
    gettext_noop("little killer sums"): ["littlekillersum", "littlekiller"],
    gettext_noop("sandwich sums"): ["sandwichsum", "sandwich"],
    gettext_noop("X-sums"): ["xsum"],
    gettext_noop("skyscrapers"): ["skyscraper"],
    gettext_noop("odd cells"): ["odd"],
    gettext_noop("even cells"): ["even"],
    gettext_noop("minimum cells"): ["minimum"],
    gettext_noop("maximum cells"): ["maximum"],
    gettext_noop("indexing cells"): ["rowindexer", "columnindexer", "boxindexer"],
    gettext_noop("extra regions"): ["extraregion"],
    gettext_noop("clones"): ["clone"],
    gettext_noop("quadruples"): ["quadruple"],
    gettext_noop("palindromes"): ["palindrome"],
    gettext_noop("renban lines"): ["renban"],
    gettext_noop("German whispers"): ["whispers", "whisper"],
    gettext_noop("region sum lines"): ["regionsumline"],
    gettext_noop("between lines"): ["betweenline"],
    gettext_noop("entropic lines"): ["entropicline"],
    gettext_noop("modular lines"): ["modularline"],
    gettext_noop("fog of war"): ["fogofwar", "foglight"],
    gettext_noop("given pencil marks"): ["givenPencilMarks"],
    gettext_noop("coloured cells"): ["c", "cArray"],
    gettext_noop("drawn lines"): ["line"],
    gettext_noop("drawn circles"): ["circle"],
    gettext_noop("drawn rectangles"): ["rectangle"],
    gettext_noop("drawn cages"): ["cage"],
    gettext_noop("text on the grid"): ["text"],
}
RULE_NAMES = {key: name for name, keys in _KEYS.items() for key in keys}


def other_rules(keys: Iterable[str]) -> BadInput:
    """A key that has no name stands for itself."""
    names = list(
        dict.fromkeys(RULE_NAMES.get(key) or one_line(key, _LONGEST_KEY) or "?" for key in keys)
    )
    shown = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]
    return BadInput("other_rule", rule=", ".join(shown))


def mixture(variants: Iterable[str]) -> BadInput:
    return BadInput("other_rule", rule=" + ".join(sorted(variants)))
