"""The Python names that the docs show, and the arguments that each takes."""

import inspect
from importlib import import_module
from inspect import Parameter

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
# A name that joins the docs joins this table, and so the next release's record.
DOCUMENTED = {
    "games.engine.assessment": "assess assess_all Graded Refused",
    "games.engine.cover": "cover_of",
    "games.engine.drills": "drill_position position_in_game first_step step_giving"
    " Position PLACE ELIMINATE",
    "games.engine.errors": "BadPuzzle ImpossibleRules",
    "games.engine.formats": "read_entries read_text Entry",
    "games.engine.formats.solo": "write_id",
    "games.engine.formats.writers": "FORMATS",
    "games.engine.generator": "generate new_seed VERSION",
    "games.engine.geometry": "FIXED Cage jigsaw killer geometry_of",
    "games.engine.grader": "grade outline solving_path",
    "games.engine.hint": "find_hint MissingNote",
    "games.engine.levels": "LevelRules RULES_OF level_of",
    "games.engine.practice": "practice_game",
    "games.engine.solver": "solve count_solutions",
    "games.engine.techniques": "next_step every_step techniques_for TECHNIQUES ALL_TECHNIQUES",
    "games.engine.techniques.board": "Board Board.from_grid Board.apply",
    "games.engine.techniques.step": "Step",
    "games.engine.typos": "clashing_cells suspect_cells",
    "games.learn.words": "explain",
}


def documented_names():
    """For each `module:name` and `module:Class.member`, its arguments, or None if it has none."""
    names = [f"{module}:{name}" for module, names in DOCUMENTED.items() for name in names.split()]
    return {name: arguments_of(name) for name in names}


def arguments_of(full_name):
    """Raises ImportError or AttributeError if the name is gone."""
    module, name = full_name.split(":")
    thing = import_module(module)
    for part in name.split("."):
        thing = getattr(thing, part)
    if not (inspect.isfunction(inspect.unwrap(thing)) or inspect.isclass(thing)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # A class that is built like a built-in one has no signature.
        return None
    return [_spell(parameter) for parameter in parameters]


def broken_calls(old, new):
    """How a call that fitted the old arguments could fail with the new ones."""
    if old is None:
        return []
    if new is None:
        return ["it cannot be called"]
    faults = []
    old_positional, new_positional = _positional(old), _positional(new)
    if new_positional[: len(old_positional)] != old_positional:
        faults.append(f"it no longer starts with ({', '.join(old_positional)})")
    had, has = ({_bare(one): one for one in arguments} for arguments in (old, new))
    for name, argument in had.items():
        if name not in has:
            faults.append(f"it no longer takes {name}")
        elif argument.endswith("?") and not has[name].endswith("?"):
            faults.append(f"it now needs {name}")
    added = [argument for name, argument in has.items() if name not in had]
    return faults + [f"it now needs {_bare(one)}" for one in added if not one.endswith("?")]


def _spell(parameter):
    """`name=` goes by keyword only, and a last `?` marks what a call may leave out."""
    if parameter.kind in STARS:
        return f"{STARS[parameter.kind]}?"
    by_keyword = "" if parameter.kind in POSITIONAL else "="
    return parameter.name + by_keyword + ("" if parameter.default is Parameter.empty else "?")


def _bare(argument):
    return argument.rstrip("=?")


def _positional(arguments):
    return [_bare(one) for one in arguments if "=" not in one and "*" not in one]
