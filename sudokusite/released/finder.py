"""Lets a program import a released name from where it used to be."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from sudokusite.released.table import MOVED, RENAMED

OLD_MODULES = {*MOVED, *(name.partition(":")[0] for name in RENAMED)}


def install() -> None:
    sys.meta_path.insert(0, OldNames())


class OldNames(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in OLD_MODULES:
            return None
        present = PathFinder.find_spec(fullname, path)
        # A folder that an upgrade left holding only bytecode has no loader, and is no module.
        if present and present.loader:
            present.loader = _AddingOldNames(present.loader)
            return present
        is_package = any(other.startswith(f"{fullname}.") for other in OLD_MODULES)
        return ModuleSpec(fullname, _AddingOldNames(None), is_package=is_package)


class _AddingOldNames(Loader):
    """Loads what is left of a module, if anything, and has it look its other names up."""

    def __init__(self, loader: Loader | None) -> None:
        self.loader = loader

    def exec_module(self, module: ModuleType) -> None:
        homes = MOVED.get(module.__name__, [])
        if self.loader is None and len(homes) == 1:
            # A module that moved whole is the same object under both names, so a patch holds.
            sys.modules[module.__name__] = import_module(homes[0])
            return
        if self.loader:
            self.loader.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


def _look_up(old_module: str, name: str) -> Any:
    if renamed := RENAMED.get(f"{old_module}:{name}"):
        return resolve_name(renamed)
    # Python asks a package for a submodule before it imports it, and that is no old name.
    is_submodule = f"{old_module}.{name}" in {home for homes in MOVED.values() for home in homes}
    if not name.startswith("_") and not is_submodule:
        for home in map(import_module, MOVED.get(old_module, [])):
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
