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
Role = Literal["flag", "cages", "regions", "variant", "kind"]
_ROLES: dict[Role, str] = {
    # The name is a rule, which holds unless the value is empty.
    "flag": (
        f"(?:is|has|german)?(?:{OTHER_RULES}|diagonal|jigsaw|irregular|killer|odd|even)"
        "(?:line|dot|sum|cell|group)?s?"
    ),
    "cages": "(?:killer|sum)?cages?|areas",
    "regions": "(?:jigsaw|irregular|custom)?region(?:s|map|ids)",
    "variant": "variant",
    # Programs keep all sorts under these, so only a value that names a rule counts.
    "kind": "(?:game|puzzle|sudoku)?type|kind|mode|variants|rules?|ruleset|constraints",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items()))


def bare(name: str) -> str:
    """The same for `killerCages`, `killer_cages` and `Killer cages`."""
    return _JOINERS.sub("", name.casefold())


def names_puzzle(name: str) -> bool:
    return bare(name) in _PUZZLE_NAMES


def names_answer(name: str) -> bool:
    return bare(name) in _ANSWER_NAMES


def names_progress(name: str) -> bool:
    return bare(name) in _PROGRESS_NAMES


def may_name_grid(name: str) -> bool:
    """Under any other name, a few digits are likelier to be an id or a list of figures."""
    return bare(name) in ("", "grid", "grids", "board", "givens", "clues", "game", "games")


def role_of(name: str) -> Role | None:
    """What a field of this name says about its puzzle's rules."""
    return _cached_role(name[:40])


@lru_cache(maxsize=256)
def _cached_role(name: str) -> Role | None:
    found = _ROLE.fullmatch(bare(name))
    return cast("Role", found.lastgroup) if found else None
