import subprocess
from pathlib import Path

import pytest


@pytest.mark.needs("node")
def test_the_scripts_pass_their_unit_tests():
    files = sorted(Path(__file__).parent.rglob("*.test.js"))
    assert files
    result = subprocess.run(
        ["node", "--test", *files], capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
