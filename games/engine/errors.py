"""What the engine refuses, and why."""

_SENTENCES = {
    "no_solution": "The puzzle has no solution.",
    "many_solutions": "The puzzle has more than one solution.",
    "clash": "The puzzle has the same digit twice in {unit} {number}: {digit}.",
    "cell_count": "The puzzle has {count} cells, not 81.",
    "character": "The puzzle has the character {character!r}, which is not a digit.",
}


class BadPuzzle(ValueError):
    """A grid that is not a proper puzzle. The site translates it from `cause` and `details`."""

    def __init__(self, cause: str, **details: int | str) -> None:
        # With the cause as the only argument, the error can be pickled between processes.
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        return _SENTENCES[self.cause].format_map(self.details)


class ImpossibleRules(ValueError):
    """Level rules that contradict themselves, or that no puzzle met in a bounded search."""

    def __init__(self, level: str, reason: str) -> None:
        super().__init__(level, reason)
        self.level = level
        self.reason = reason

    def __str__(self) -> str:
        return f"No puzzle meets the rules of the level {self.level}: {self.reason}."
