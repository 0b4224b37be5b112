"""The pages that a search engine may list, and the line that describes each. None names anyone."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from front.identity import current_identity
from games.learn.lessons import LESSONS
from games.models import Variant
from games.variants import RULES

# By the name of the page's address.
DESCRIPTIONS = {
    "home": _("Play Sudoku at five levels, with hints that teach. No account is needed."),
    "daily": _(
        "Five new games every day, the same for everyone. How long can you keep your streak?"
    ),
    "clubs": _(
        "Private tables for your family, class or office. Play the dailies and see who is ahead."
    ),
    "learn": _("Learn Sudoku techniques one at a time, each with a worked example."),
    "how_to_play": _("The rules of Sudoku, and how to play it here."),
    "own": _("Type or paste a Sudoku from anywhere, see how hard it is, and play it."),
    "print": _("Print a sheet of Sudoku puzzles at the level that you choose."),
    "about_page": _("About this Sudoku site, and how to reach whoever runs it."),
    "privacy_page": _("What this site stores about you, for how long, and who sees it."),
    "terms_page": _("The terms for using this site."),
}


def public_paths() -> list[str]:
    """No game, player or club is among them: those are found by a link that someone shares."""
    names = [name for name in DESCRIPTIONS if name != "terms_page" or current_identity().has_terms]
    lessons = [reverse("technique", args=[technique]) for technique in LESSONS]
    variants = [reverse("variant", args=[name]) for name in Variant if name != Variant.CLASSIC]
    return [*map(reverse, names), *variants, *lessons]


def description_of(request: HttpRequest) -> str:
    """Empty for a page that is not public."""
    match = request.resolver_match
    if match is None:
        return ""
    if match.view_name == "technique":
        lesson = LESSONS.get(match.kwargs["name"])
        return str(lesson.idea) if lesson else ""
    if match.view_name == "variant":
        return str(RULES.get(match.kwargs["variant"], ""))
    return str(DESCRIPTIONS.get(match.view_name, ""))
