"""What the names of columns, keys and sections say about their content."""

import re
from functools import lru_cache
from typing import Literal, cast

_PUZZLE_NAMES = {
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "mission", "initialboard"),
    *("题目", "谜题"),
}
_ANSWER_NAMES = {"answer", "answers", "solution", "solutions", "solvedboard", "答案"}
_JOINERS = re.compile(r"""[\s_"'-]""")
_PROGRESS_NAMES = {"currentboard", "progress"}

# The rules that no variant of ours has.
OTHER_RULES = (
    "thermo(?:meter)?|arrow|kropki|sandwich|anti(?:knight|king)|(?:non)?consecutive|windoku|hyper"
    "|disjoint|renban|whisper|palindrome|littlekiller|oddeven|evenodd|greaterthan|extraregion"
    "|samurai|xv"
)
Role = Literal["cages", "regions", "flag", "variant", "constraints", "kind"]
_ROLES: dict[Role, str] = {
    "cages": "(?:killer|sum)?cages?|areas",
    "regions": "(?:jigsaw|irregular|custom)?region(?:s|map|ids)",
    # The name is a rule, which holds unless the value is empty.
    "flag": (
        f"(?:is|has|german)?(?:{OTHER_RULES}|diagonal|jigsaw|irregular|killer|odd|even)"
        "(?:line|dot|sum|cell|group)?s?|(?:cage|killer)[a-z]+|sums|笼子?"
    ),
    "variant": "variants?",
    "constraints": "constraints",
    # Programs keep all sorts under these, so only a value that names a rule counts.
    "kind": "(?:game|puzzle|sudoku)?type|kind|mode|rules?|ruleset",
}
_PART = re.compile("constraints|rules|killer|variant|layout|shape|meta|extra|data|config|options")
_COMMENTARY = re.compile("symmetr|pattern|technique|strateg|hardest|hint|step|stats|statistics")
_PLAY = re.compile(
    "move|history|undo|redo|note|pencil|candidate|select|progress|blank|empty|given|clue"
    "|solv|solution|answer|conflict|error"
)
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items()))


@lru_cache(maxsize=256)
def bare(name: str) -> str:
    """The same for `killerCages`, `killer_cages` and `Killer cages`."""
    return _JOINERS.sub("", name.casefold())


def names_puzzle(name: str) -> bool:
    return bare(name) in _PUZZLE_NAMES


def names_givens(name: str) -> bool:
    return names_puzzle(name) or bare(name) in ("givens", "clues")


def names_part(name: str) -> bool:
    """Whether it holds some of a record's rules, rather than a record of its own."""
    return bool(_PART.search(bare(name)))


def names_commentary(name: str) -> bool:
    """How a puzzle was made or is solved. There, "diagonal" or "X" is no rule."""
    return bool(_COMMENTARY.search(bare(name)))


def names_play(name: str) -> bool:
    """What a player did or has left to do. There, a list of cells is no rule."""
    return bool(_PLAY.search(bare(name)))


def names_answer(name: str) -> bool:
    return bare(name) in _ANSWER_NAMES


def names_progress(name: str) -> bool:
    return bare(name) in _PROGRESS_NAMES


def may_name_grid(name: str) -> bool:
    """Under any other name, a few digits are likelier to be an id or a list of figures."""
    return bare(name) in ("", "grid", "grids", "board", "givens", "clues", "game", "games")


@lru_cache(maxsize=256)
def role_of(name: str) -> Role | None:
    """What a field of this name says about its puzzle's rules."""
    found = _ROLE.fullmatch(bare(name))
    return cast("Role", found.lastgroup) if found else None
