"""The fonts in which pages are measured, so that every machine gives the same verdict."""

import os
import subprocess
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

from tests.programs import find_program

# DejaVu is wider than a phone's own fonts, so what fits in it fits there.
LATIN = {
    f"DejaVu{face}{weight}.ttf"
    for face in ("Sans", "Serif", "SansMono")
    for weight in ("", "-Bold")
}
CHINESE = {
    f"Noto{face}CJK-{weight}.ttc" for face in ("Sans", "Serif") for weight in ("Regular", "Bold")
}
GENERIC_FAMILIES = {
    "serif": "DejaVu Serif",
    "monospace": "DejaVu Sans Mono",
    "sans-serif": "DejaVu Sans",
    "sans": "DejaVu Sans",
    "system-ui": "DejaVu Sans",
}


@cache
def reference_fonts():
    """Their files by name, or nothing where DejaVu is not installed."""
    program = find_program("fc-list")
    listed = subprocess.check_output([program, "-f", "%{file}\n"], text=True) if program else ""
    found = {path.name: path for path in map(Path, listed.splitlines())}
    return (
        {name: found[name] for name in (LATIN | CHINESE) & set(found)}
        if set(found) >= LATIN
        else {}
    )


def browser_environment(folder):
    """One in which a browser sees only the reference fonts, if the machine has them."""
    if not reference_fonts():
        return dict(os.environ)
    if not (config := folder / "fonts.conf").exists():
        (folder / "files").mkdir(parents=True)
        for name, path in reference_fonts().items():
            (folder / "files" / name).symlink_to(path)
        aliases = "".join(
            f"<alias><family>{generic}</family><prefer><family>{family}</family></prefer></alias>"
            for generic, family in GENERIC_FAMILIES.items()
        )
        root = escape(str(folder))
        config.write_text(
            f"<fontconfig><dir>{root}/files</dir><cachedir>{root}/cache</cachedir>{aliases}"
            "</fontconfig>"
        )
    return os.environ | {"FONTCONFIG_FILE": str(config)}
