"""The site's sections, for the bar on every page."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.players import current_player


@dataclass(frozen=True)
class Section:
    url: str
    label: str | Promise
    icon: str  # an SVG path on a 24-unit square
    for_pupils: bool = True


SECTIONS = (
    Section("/", _("Play"), "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16"),
    Section("/daily/", _("Daily"), "M4 6h16v14H4zM8 3v5M16 3v5M4 11h16"),
    Section(
        "/leaderboards/", _("Leaderboards"), "M9 20V5h6v15M3 20v-9h6M15 14h6v6H3", for_pupils=False
    ),
    Section(
        "/clubs/",
        _("Clubs"),
        "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6M2 20c0-8 14-8 14 0M16 5a3 3 0 0 1 0 6M19 15q3 2 3 5",
        for_pupils=False,
    ),
    Section(
        "/learn/", _("Learn"), "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13"
    ),
    Section("/me/", _("Progress"), "M3 18l6-7 4 4 8-9M16 6h5v5"),
)
PUPILS_SECTIONS = tuple(section for section in SECTIONS if section.for_pupils)
_URLS = {section.url for section in SECTIONS}


def template_context(request: HttpRequest) -> dict[str, object]:
    current = "/" + request.path.split("/")[1] + "/" if request.path != "/" else "/"
    player = current_player(request)
    sections = PUPILS_SECTIONS if player and player.is_pupil else SECTIONS
    return {"sections": sections, "current_section": current if current in _URLS else ""}
