"""A script tag for a JavaScript module that has the browser fetch all of its imports at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

# Neither `import()`, which loads on demand, nor JSDoc's `@import` starts a line in this way.
IMPORT = re.compile(r'^import [^"(]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module_script(name: str) -> SafeString:
    """Without the preloads, each module would wait for the one that imports it."""
    return _tags(name, static(name))


@register.simple_tag
def module_preloads(name: str) -> SafeString:
    """Fetches a module and its imports for a script that will run them later."""
    return _preloads([name, *_imported_by(name)])


@cache
def _tags(name: str, url: str) -> SafeString:
    preloads = _preloads(_imported_by(name))
    return format_html('<script type="module" src="{}"></script>{}', url, preloads)


def _preloads(modules: list[str]) -> SafeString:
    urls = [(static(module),) for module in modules]
    return format_html_join("", '<link rel="modulepreload" href="{}">', urls)


def _imported_by(name: str) -> list[str]:
    """Every module that this one needs before it can run, however indirectly."""
    modules = [name]
    for module in modules:  # The list grows as imports are found.
        path = finders.find(module)
        if not path:
            raise FileNotFoundError(f"The module {module} is not among the static files.")
        for relative in IMPORT.findall(Path(path).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if imported not in modules:
                modules.append(imported)
    return sorted(modules[1:])
