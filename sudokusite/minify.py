"""Takes comments and spare white space out of our scripts and style sheets.

rJSmin and rCSSmin work by regular expressions and misread a few newer forms. Those forms are
hidden from them here, so that nobody has to write around the minifier.
"""

import re
from collections.abc import Callable
from pathlib import Path, PurePath

import rcssmin
import rjsmin

# A character for private use, which both libraries take for a letter.
MARK = "\ue000"
COMMENT_OR_STRING = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
REGEX = r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/"
# A slash after an operator or an opening bracket starts a regular expression, not a division.
REGEX_AFTER_OPERATOR = rf"(?:[(,=:\[!&|?;>]|\breturn)\s*(?P<regex>{REGEX})"
IN_CODE = re.compile(rf"{COMMENT_OR_STRING}|{REGEX_AFTER_OPERATOR}|[`{{}}]")
IN_TEMPLATE = re.compile(r"\\[\s\S]|`|\$\{")

_NEIGHBOUR_IMPORT = re.compile(r'^@import "([\w-]+\.css)";', re.MULTILINE)


def minify_script(source: str) -> str:
    """rJSmin would change the text of a nested template, and of a regular expression after `=>`."""
    literals: list[str] = []
    code, position = "", 0
    for start, end in _literals(source, 0)[0]:
        code += f'{source[position:start]}"{MARK}{len(literals)}"'
        literals.append(source[start:end])
        position = end
    minified = rjsmin.jsmin(code + source[position:])
    return re.sub(rf'"{MARK}(\d+)"', lambda found: literals[int(found[1])], minified)


def _literals(source: str, position: int) -> tuple[list[tuple[int, int]], int]:
    """The spans of templates and regular expressions up to the block's end, and where that is."""
    spans = []
    depth = 0
    while found := IN_CODE.search(source, position):
        position = found.end()
        if found["regex"]:
            spans.append(found.span("regex"))
        elif found[0] == "`":
            position = _template_end(source, position)
            spans.append((found.start(), position))
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if depth < 0:
            break
    return spans, position


def _template_end(source: str, position: int) -> int:
    while found := IN_TEMPLATE.search(source, position):
        if found[0] == "`":
            return found.end()
        position = _literals(source, found.end())[1] if found[0] == "${" else found.end()
    return len(source)


def minify_styles(source: str) -> str:
    """In a nested rule or a `@container`, rCSSmin would turn `a :hover` into `a:hover`."""
    minified: str = rcssmin.cssmin(re.sub(r"(?<=\s):", f"{MARK}:", source))
    return minified.replace(f"{MARK}:", ":")


def minifier_for(name: str) -> Callable[[str], str] | None:
    """Ours are the files in `js/` and `css/`. Each library has a folder of its own name."""
    path = PurePath(name)
    minifiers = {("js", ".js"): minify_script, ("css", ".css"): minify_styles}
    return minifiers.get((path.parts[0], path.suffix))


def fingerprint() -> bytes:
    """Changes whenever the same source could be minified in another way."""
    return f"{rjsmin.__version__} {rcssmin.__version__} ".encode() + Path(__file__).read_bytes()


def with_imports(path: Path) -> str:
    """A file's text. In a style sheet, each `@import` of a neighbour gives way to that sheet.

    One file is a single request, and compresses better than several.
    """
    text = path.read_bytes().decode()
    if path.suffix != ".css":
        return text
    return _NEIGHBOUR_IMPORT.sub(lambda found: with_imports(path.with_name(found[1])), text)
