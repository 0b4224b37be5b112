"""Finds the name under which this system knows a time zone.

Python knows every name, from the tzdata package, but Django refuses one that the system's own
folder lacks. Newer Linux systems leave out old names such as US/Eastern, and older ones lack new
names such as Europe/Kyiv.
"""

import zoneinfo
from importlib import resources
from pathlib import Path

SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def is_zone(name: str) -> bool:
    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def system_name(name: str) -> str | None:
    """This name, or another for the same zone, or None if the system has neither."""
    if not SYSTEM_ZONES.exists() or (SYSTEM_ZONES / name).exists():
        return name
    return next((one for one in _names_of(name) if (SYSTEM_ZONES / one).exists()), None)


def _names_of(name: str) -> list[str]:
    """The zone's main name, then its other names."""
    source = resources.files("tzdata.zoneinfo").joinpath("tzdata.zi").read_text(encoding="utf-8")
    # A link's line reads "L America/New_York US/Eastern".
    links = [line.split() for line in source.splitlines() if line.startswith("L ")]
    main_names = {alias: main for _, main, alias in links}
    main = main_names.get(name, name)
    return [main, *(alias for alias in main_names if main_names[alias] == main)]
