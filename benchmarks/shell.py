"""Calls a function in another process, where Django is set up for a given site."""

import json
import subprocess
from typing import Any

from tests.servers import SUDOKUSITE


def in_site(environment: dict[str, str], function: str, *arguments: object) -> Any:
    """Migrates the site first. `function` is `module.function`, and its result travels as JSON."""
    subprocess.run([*SUDOKUSITE, "migrate", "-v0"], env=environment, check=True)
    code = f"import json, {function.rpartition('.')[0]}; print(json.dumps({function}{arguments!r}))"
    command = [*SUDOKUSITE, "shell", "-v0", "--command", code]
    return json.loads(subprocess.check_output(command, env=environment))
