"""requirements.lock pins all that is installed, within what the requirements allow."""

from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT


def listed(name):
    """What the file asks for on this machine."""
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    found = [Requirement(line) for line in lines if line[:1].isalnum()]
    return [one for one in found if not one.marker or one.marker.evaluate()]


def test_the_lock_pins_every_requirement_and_all_that_the_site_and_its_tests_bring():
    pins = {one.name: str(one.specifier).removeprefix("==") for one in listed("requirements.lock")}

    def is_pinned(requirement):
        pin = pins.get(canonicalize_name(requirement.name))
        return pin and requirement.specifier.contains(pin, prereleases=True)

    needed = listed("requirements-site.txt") + listed("requirements.txt")
    for one in needed:  # It grows as it goes.
        for brought in map(Requirement, requires(one.name) or ()):
            extras = [{"extra": extra} for extra in ("", *one.extras)]
            applies = not brought.marker or any(map(brought.marker.evaluate, extras))
            if applies and brought not in needed:
                needed.append(brought)
    assert "sqlparse" in {one.name for one in needed}
    assert [str(one) for one in needed + listed("requirements-dev.txt") if not is_pinned(one)] == []
