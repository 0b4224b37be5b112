"""What a technique finds: a move, and the evidence for it."""

from dataclasses import dataclass

# A cell, counted from 0, and a digit.
Candidate = tuple[int, int]


@dataclass(frozen=True)
class Step:
    """A step places a digit or eliminates candidates. The other fields show why.

    Each technique's docstring says what they hold. `units` are indices into `Geometry.units`.
    The links of `chain` alternate strong (one end at least is true) and weak (one at most),
    starting and ending strong; a node of several candidates is true if any of them is.
    """

    technique: str
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    cells: tuple[int, ...]
    digits: tuple[int, ...]
    units: tuple[int, ...] = ()
    chain: tuple[tuple[Candidate, ...], ...] = ()
    # The subtype, in a technique that has several. It is not the variant of the game.
    variant: str = ""
    # The cells of each colour, in simple colouring.
    colours: tuple[tuple[int, ...], ...] = ()
    # Indices into `Geometry.cages`.
    cages: tuple[int, ...] = ()
