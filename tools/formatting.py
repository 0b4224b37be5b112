"""Formats scripts and style sheets with Prettier, and templates with djLint.

python -m tools.formatting [--check] [FILE ...]
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SKIP_LISTS = (".prettierignore", ".djlintignore")
PRETTIER = ROOT / "node_modules/prettier/bin/prettier.cjs"
LONGEST_LINE = 200
# A sentence to translate and an SVG path cannot be broken, so their length does not count.
UNBREAKABLE = re.compile(
    r"""
      (?<=\{%\ translate\ )(?:"[^"]*"|'[^']*')
    | (?<=_\()(?:"[^"]*"|'[^']*')
    | \{%\ blocktranslate\b.*?%\}(?P<sentence>.*?)\{%\ endblocktranslate\ %\}
    | \bd=(?:"[Mm][^"]*"|'[Mm][^']*')
    """,
    re.VERBOSE | re.DOTALL,
)


def skipped_files() -> set[str]:
    lines = (line for name in SKIP_LISTS for line in (ROOT / name).read_text().splitlines())
    return {line.removeprefix("/") for line in lines if line and not line.startswith("#")}


def source_files() -> set[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.check_output([*command, "*.css", "*.js", "*.html"], cwd=ROOT, text=True)
    return {name for name in listed.split("\0") if (ROOT / name).is_file()}


def long_lines(text: str) -> list[int]:
    """The numbers of the lines that are too long."""

    def without_prose(found: re.Match[str]) -> str:
        prose = found["sentence"] or found[0]
        return found[0].replace(prose, "\n" * prose.count("\n"))

    lines = UNBREAKABLE.sub(without_prose, text).split("\n")
    return [number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE]


def run_formatters(files: list[str], check: bool) -> bool:
    """Whether both formatters were content."""
    templates = [name for name in files if name.endswith(".html")]
    others = [name for name in files if name not in templates]
    prettier = ["node", str(PRETTIER), "--log-level=warn", "--check" if check else "--write"]
    djlint = [sys.executable, "-m", "djlint"]
    if templates and not check:
        # djLint fails whenever it changes a file, so the check below gives the verdict.
        subprocess.run([*djlint, "--reformat", "--quiet", *templates], cwd=ROOT, check=False)
    statuses = [
        subprocess.run([*command, *names], cwd=ROOT, check=False).returncode
        for command, names in ((prettier, others), ([*djlint, "--check"], templates))
        if names
    ]
    return not any(statuses)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="report, and change nothing")
    parser.add_argument("files", nargs="*", type=Path, help="files or folders; by default, all")
    options = parser.parse_args()
    sources, skipped = source_files(), skipped_files()
    wanted = [path.resolve() for path in options.files] or [ROOT]
    files = [
        name for name in sorted(sources - skipped) if any(map((ROOT / name).is_relative_to, wanted))
    ]
    if not files:
        parser.error(f"no such file to format. Is it listed in {' or '.join(SKIP_LISTS)}?")
    formatted = run_formatters(files, options.check)
    faults = [f"{name} is gone: take it off its skip list" for name in sorted(skipped - sources)]
    faults += [
        f"{name}:{number}: longer than {LONGEST_LINE} characters"
        for name in files
        for number in long_lines((ROOT / name).read_text(encoding="utf-8"))
    ]
    for fault in faults:
        print(fault)
    return 0 if formatted and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
