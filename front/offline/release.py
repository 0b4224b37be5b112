"""One release as a device keeps it: the shells, the files that they need, and a version."""

import hashlib
import json
import posixpath
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils import translation

from front.identity import Identity, current_identity
from front.offline.shells import TEMPLATES, render_shell

# In the order in which they are joined, so each comes after those that it imports.
WORKER_MODULES = ("release", "network", "files", "pages", "updates", "main")
MODULE_SYNTAX = re.compile(r"^import [^;]+;|^export ", re.MULTILINE)
# A script's or a style sheet's mention of another, whether that loads at once or on demand.
IMPORTED = re.compile(r'(?:\bfrom |\bimport ?\(?)"([\w./-]+\.(?:js|css))"')
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
HASH_IN_NAME = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")


@dataclass(frozen=True)
class Release:
    version: str
    shells: dict[tuple[str, str], str]  # by language and name
    files: list[str]
    worker: str


def current_release() -> Release:
    # The class is in sudokusite/storage.py, which no app may import.
    storage: Any = staticfiles_storage
    if getattr(settings, "WHITENOISE_AUTOREFRESH", False):
        # A developer is editing the sources, so nothing that was worked out before holds.
        digest = storage.__class__().sources_digest
        return _make_release.__wrapped__(digest, current_identity(), False)
    return _make_release(storage.sources_digest, current_identity(), storage.is_current)


@lru_cache(maxsize=1)
def _make_release(digest: str, _identity: Identity, is_hashed: bool) -> Release:
    """The shells show the site's name, so a new name makes a new release."""
    shells: dict[tuple[str, str], str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            shells |= {(language, name): render_shell(name) for name in TEMPLATES}
    text = "".join(shells.values())
    files = [static(name) for name in _files_needed_by(text, is_hashed)]
    version = hashlib.sha256(f"{digest} {files} {text}".encode()).hexdigest()[:12]
    facts = {"version": version, "isHashed": is_hashed, "shells": list(TEMPLATES), "files": files}
    code = "".join(_source(f"js/worker/{name}.js") for name in WORKER_MODULES)
    # Not every browser runs a service worker as a module, so the modules become one script.
    script = MODULE_SYNTAX.sub("", code)
    worker = f'"use strict";\nself.RELEASE = {json.dumps(facts)};\n{script}'
    return Release(version, shells, files, worker)


def _files_needed_by(pages: str, is_hashed: bool) -> list[str]:
    """The static files that the pages name, and all that those import, however indirectly."""
    addresses = re.findall(rf'"{settings.STATIC_URL}([^"]+)"', pages)
    names = list({HASH_IN_NAME.sub("", address) for address in addresses})
    for name in names:  # The list grows as imports are found.
        # A collected style sheet has its imports inside it.
        if name.endswith(".js") or (name.endswith(".css") and not is_hashed):
            for relative in IMPORTED.findall(COMMENT.sub("", _source(name))):
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
                if imported not in names:
                    names.append(imported)
    return sorted(names)


def _source(name: str) -> str:
    path = finders.find(name)
    if not path:
        raise FileNotFoundError(f"{name} is not among the static files.")
    return Path(path).read_text(encoding="utf-8")
