"""The names that a program can import, and the arguments that each takes."""

import ast
import inspect
import tomllib
from importlib import import_module
from inspect import Parameter
from pathlib import Path

from django.db.models import Model

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
# Importing this one connects to the database and starts the housekeeping, so it is only read.
STARTS_THE_SITE = "sudokusite.wsgi"


def importable_names(root):
    """For each `module:name` and `module:Class.member`, its arguments, or None if it has none."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    found = {}
    for path in sorted(path for package in packages for path in (root / package).rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if "migrations" not in path.parts:
            names = [f"{module}:", *(f"{module}:{name}" for name in _defined_in(path))]
            found |= {name: arguments_of(name) for name in names}
    return found


def arguments_of(full_name):
    """Raises ImportError or AttributeError if the name is gone."""
    module, name = full_name.split(":")
    if module == STARTS_THE_SITE:
        source = Path(import_module("sudokusite").__file__).with_name("wsgi.py")
        if name and name not in _defined_in(source):
            raise AttributeError(name)
        return None
    thing = import_module(module)
    for part in filter(None, name.split(".")):
        thing = _member(thing, part)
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


def _member(owner, name):
    if inspect.isclass(owner):
        # Fields of dataclasses, typed dicts, serializers and forms are no attributes of the class.
        tables = ("__annotations__", "_declared_fields", "declared_fields")
        is_field = any(name in vars(base).get(one, {}) for base in owner.__mro__ for one in tables)
        if is_field and not hasattr(owner, name):
            return None
        if name == "Meta" and issubclass(owner, Model):
            return None
    return getattr(owner, name)


def _defined_in(path):
    body = ast.parse(path.read_text(encoding="utf-8")).body
    names = list(_bound_by(body))
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name in names:
            names += [f"{node.name}.{member}" for member in _bound_by(node.body)]
        # A package offers what it imports.
        if isinstance(node, ast.ImportFrom) and path.name == "__init__.py":
            names += [alias.asname or alias.name for alias in node.names]
    return names


def _bound_by(body):
    for node in body:
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                names = [node.name]
            case ast.Assign() | ast.AnnAssign():
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                names = [
                    name.id
                    for target in targets
                    for name in ast.walk(target)
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
                ]
            case _:
                names = []
        yield from (name for name in names if not name.startswith("_"))
