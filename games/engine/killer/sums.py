"""Which digits let a few cells make a sum.

A cell's candidates are a set of digits: bit n is digit n + 1. There are 512 such sets, so a
family of them is one 512-bit integer, and a shift adds a digit to all of its sets at once.
"""

from functools import lru_cache

_SETS = range(512)
_BITS_IN = [tuple(1 << at for at in range(9) if digits >> at & 1) for digits in _SETS]
DIGITS_IN = [tuple(bit.bit_length() for bit in bits) for bits in _BITS_IN]
_WITHOUT = {bit: sum(1 << digits for digits in _SETS if not digits & bit) for bit in _BITS_IN[511]}
_ADDING_TO = {
    total: sum(1 << digits for digits in _SETS if sum(DIGITS_IN[digits]) == total)
    for total in range(46)
}
_CACHED = 4096


@lru_cache(maxsize=_CACHED)
def fit_different(options: tuple[int, ...], total: int) -> tuple[tuple[int, ...], int]:
    """The candidates that have a part in making the total with no digit twice.

    Also gives the family of the combinations that fit, which is 0 if there is none.
    """
    reached = []
    family = 1
    for digits in options:
        reached.append(family)
        grown = 0
        for bit in _BITS_IN[digits]:
            grown |= (family & _WITHOUT[bit]) << bit
        family = grown
    family = fitting = family & _ADDING_TO.get(total, 0)
    kept = []
    for digits in reversed(options):
        before = reached.pop()
        useful = shrunk = 0
        for bit in _BITS_IN[digits]:
            if sources := family >> bit & _WITHOUT[bit] & before:
                useful |= bit
                shrunk |= sources
        kept.append(useful)
        family = shrunk
    return tuple(reversed(kept)), fitting


@lru_cache(maxsize=_CACHED)
def fit_repeating(options: tuple[int, ...], total: int) -> tuple[int, ...]:
    """The same for cells that may repeat a digit. Here bit n of a family is the sum n."""
    reached = []
    sums = 1
    for digits in options:
        reached.append(sums)
        grown = 0
        for digit in DIGITS_IN[digits]:
            grown |= sums << digit
        sums = grown
    sums &= 1 << max(total, 0)
    kept = []
    for digits in reversed(options):
        before = reached.pop()
        useful = shrunk = 0
        for digit in DIGITS_IN[digits]:
            if sources := sums >> digit & before:
                useful |= 1 << digit - 1
                shrunk |= sources
        kept.append(useful)
        sums = shrunk
    return tuple(reversed(kept))


def fit(options: tuple[int, ...], total: int, different: bool) -> tuple[int, ...]:
    return fit_different(options, total)[0] if different else fit_repeating(options, total)


def combinations_in(family: int) -> tuple[tuple[int, ...], ...]:
    """Each with its digits rising, and the one with the lowest digits first."""
    found = []
    while family:
        digits = family.bit_length() - 1
        found.append(DIGITS_IN[digits])
        family ^= 1 << digits
    return tuple(sorted(found))


@lru_cache(maxsize=_CACHED)
def in_every(family: int) -> tuple[int, ...]:
    """The digits that no combination of the family lacks."""
    return tuple(bit.bit_length() for bit, without in _WITHOUT.items() if not family & without)
