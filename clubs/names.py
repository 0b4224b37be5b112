"""Which names a club may have."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.looks import skeletons_of
from accounts.names import is_visible
from accounts.new_names import LISTED, has_refused_word
from accounts.words import Spellings
from clubs.models import MAX_NAME_LENGTH
from core.refusals import Invalid

# These turn round the text that follows a name.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise Invalid("name", message, limit=MAX_NAME_LENGTH)
    if any(map(_is_control, name)):
        raise Invalid("name", _("A name cannot hold control characters."))
    if not is_visible(name):
        raise Invalid("name", _("A name needs at least one visible character."))
    if has_refused_word(name):
        raise Invalid("name", str(LISTED))
    return name


def is_same_name(name: str, other: str) -> bool:
    """Another case, look-alike letters, or signs and numbers around it make no new name."""
    return Spellings(name).is_only(other) or not skeletons_of(name).isdisjoint(skeletons_of(other))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in {"Cc", "Cs"}
        or unicodedata.bidirectional(char) in DIRECTION_CONTROLS
    )
