"""Writes down what a release offers to programs.

Run `python -m tests.contract.record` once for each release, and commit the new file.
"""

import argparse
import json
import os
import re
import tomllib
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tests.contract.names import documented_names

RELEASES = Path(__file__).parent / "releases"
VARIABLE = re.compile(r'"(SUDOKU_[A-Z0-9_]+|DATABASE_URL)"')


def project_root():
    return Path(import_module("sudokusite").__file__).parent.parent


def routes(patterns=None, prefix=""):
    """Each address pattern. The admin's own pages are for people, and may move."""
    found = set()
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            found.update(routes(pattern.url_patterns, route))
        elif not re.match("admin/.", route):
            found.add(route)
    return sorted(found)


def command_flags():
    """The project's own commands, and each flag or argument of theirs with what it accepts."""
    found = {}
    for name, app in get_commands().items():
        if not (project_root() / app).is_dir():
            continue
        found[name] = {}
        for action in load_command_class(app, name).create_parser("sudokusite", name)._actions:
            choices = action.choices and [str(choice) for choice in action.choices]
            takes = {"values": action.nargs, "choices": choices, "required": action.required}
            if action.help != argparse.SUPPRESS:
                found |= {
                    f"{name} {flag}": takes for flag in action.option_strings or [action.dest]
                }
    return found


def variables():
    """The environment variables that the source reads."""
    sources = (project_root() / "sudokusite").rglob("*.py")
    texts = (path.read_text(encoding="utf-8") for path in sources)
    return sorted({name for text in texts for name in VARIABLE.findall(text)})


def refusals():
    """Each error code with its status."""
    # Between them, the views and the server import every refusal.
    routes()
    import_module("sudokusite.server.asgi")
    waiting, found = [import_module("core.refusals").Refusal], set()
    while waiting:
        kind = waiting.pop()
        found.add(f"{kind.status} {kind.code}")
        waiting += kind.__subclasses__()
    return sorted(found)


def survey():
    return {
        "names": documented_names(),
        "api": import_module("tests.contract.api").api_fields(),
        "refusals": refusals(),
        "routes": routes(),
        "commands": command_flags(),
        "variables": variables(),
    }


def one_fact_a_line(contract):
    def lines(part):
        if isinstance(part, list):
            return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"
        facts = (f"{json.dumps(key)}: {json.dumps(part[key])}" for key in sorted(part))
        return "{\n" + ",\n".join(facts) + "\n}"

    return (
        "{\n" + ",\n".join(f'"{name}": {lines(part)}' for name, part in contract.items()) + "\n}\n"
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "sudokusite.settings"
    django.setup()
    project = tomllib.loads((project_root() / "pyproject.toml").read_text(encoding="utf-8"))
    text = one_fact_a_line(survey())
    # An earlier release's record is never made again.
    with (RELEASES / f"{project['project']['version']}.json").open("x", encoding="utf-8") as file:
        file.write(text)
