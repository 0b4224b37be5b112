"""The examples of docs/python.md run, and show exactly the names that programs are promised."""

import ast
import re

from tests.contract.names import DOCUMENTED
from tests.servers import ROOT

PAGE = ROOT / "docs" / "python.md"
EXAMPLES = list(re.finditer(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8")))


def test_the_examples_run_in_order():
    assert EXAMPLES
    names = {}
    for example in EXAMPLES:
        # Blank lines in place of the text above, so that a failure names the page's own line.
        padding = "\n" * example.string.count("\n", 0, example.start(1))
        exec(compile(padding + example[1], PAGE, "exec"), names)


def test_the_examples_import_the_promised_names_and_no_others():
    imported = {
        (node.module, alias.name)
        for example in EXAMPLES
        for node in ast.walk(ast.parse(example[1]))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    promised = {
        (module, name.partition(".")[0])
        for module, names in DOCUMENTED.items()
        for name in names.split()
    }
    assert imported == promised
