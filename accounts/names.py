"""Which names an account may have, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_NAME_LENGTH = 30
MAX_TOKEN_NAME_LENGTH = 50
NOTHING_VISIBLE = gettext_lazy("A name needs at least one visible character.")

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These turn round the text that follows a name.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Fillers and variation selectors draw nothing, though Unicode files them as letters or marks.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# These draw nothing either. They cannot join the others without changing stored keys.
_EMPTY_SIGNS = "\ufffc\U00013441\U00013442\U00016fe4\U0001d159"

# Nobody can sign up as the stand-in, log in as it or open its profile: names are stored without
# no-break spaces, and looked up by keys in lower case.
STAND_IN_NAME = "(deleted\N{NO-BREAK SPACE}account)"
STAND_IN_KEY = "DELETED ACCOUNT"


def is_blank(char: str) -> bool:
    is_format = unicodedata.category(char) in {"Cc", "Cf", "Cs"}
    return is_format or char in _EMPTY_SIGNS or bool(_BLANKS.match(char))


def is_visible(name: str) -> bool:
    """Accents with no letter to sit on do not count."""
    return any(not is_blank(char) and unicodedata.category(char)[0] not in "MZ" for char in name)


def name_key(name: str) -> str:
    """The same for names that differ only in case, width, spacing or invisible characters."""
    visible = "".join(
        char for char in _BLANKS.sub("", name) if unicodedata.category(char) not in {"Cf", "Cs"}
    )
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).replace("\0", "").split())


def has_controls(name: str) -> bool:
    categories = {unicodedata.category(char) for char in name}
    return bool(categories & _CONTROL_CATEGORIES or _DIRECTION_CONTROLS.search(name))


def validate_no_controls(name: str) -> None:
    if has_controls(name):
        raise ValidationError(
            _("A name cannot hold line breaks or invisible characters."), "control"
        )


def validate_name(name: str) -> None:
    stored = unicodedata.normalize("NFKC", name)
    if len(stored) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise ValidationError(message, "max_length", {"limit": MAX_NAME_LENGTH})
    validate_no_controls(stored)
    if not name_key(stored):
        raise ValidationError(NOTHING_VISIBLE, "invisible")
    # Browsers and proxies rewrite such segments, so the profile would have no address.
    if {"", ".", ".."} & set(stored.split("/")):
        message = _("A name, and each part of it around a “/”, cannot be empty, “.” or “..”.")
        raise ValidationError(message, "path")
