"""The rules for a name that a player chooses. Names that exist already are never judged by them."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.confusables import skeletons_of
from accounts.models import NAME_TAKEN, UNNAMED, NameLook, RefusedWord, User
from accounts.names import NOTHING_VISIBLE, has_controls, is_visible
from accounts.words import Spellings
from core.refusals import Invalid

# Translators: names that the site gives to people. List any number, with commas between them.
LABELS = pgettext_lazy("reserved names", "guest, you, anonymous, staff, system")
# Translators: what stands for someone who is gone. List any number, with commas between them.
GONE = pgettext_lazy("reserved names", "deleted, deleted account, deleted user")
# What pages call someone in place of a name.
STAND_INS = (_("Guest"), _("You"), _("Deleted player"), _("A private player"), UNNAMED)
# Translators: titles of those who run the site. List any number, with commas between them.
TITLES = pgettext_lazy("reserved names", "admin, administrator, moderator, curator, sudokusite")

RESERVED = _("The site itself uses that name, or a word in it. Try another.")
LISTED = _("That name holds a word that this site does not allow. Try another.")
LOOKS_TAKEN = _("That name looks too much like another player’s. Try another.")


def check_wording(name: str, site_name: str) -> None:
    if not is_visible(name):
        raise ValidationError(NOTHING_VISIBLE, "invisible")
    spellings = Spellings(name)
    # A label can be part of a real name, as in “You Wei” or “Christopher Guest”. A title cannot.
    labels = _in_every_language(LABELS, GONE, *STAND_INS) | {site_name}
    if (
        any(map(spellings.is_only, labels))
        or skeletons_of(name) & skeletons_of(site_name)
        or any(map(spellings.is_numbered, _in_every_language(_("Player"))))
        or any(map(spellings.has_word, _in_every_language(TITLES)))
        or _is_marked_as_guest(name)
    ):
        raise ValidationError(RESERVED, "reserved")


def _is_marked_as_guest(name: str) -> bool:
    """As in “Ada (guest)”, by which a contest tells a guest from an account."""
    remarks = map(Spellings, re.findall(r"[(\[{](.+?)[)\]}]", unicodedata.normalize("NFKC", name)))
    return any(
        remark.is_only(word) for remark in remarks for word in _in_every_language(_("Guest"))
    )


def has_refused_word(name: str) -> bool:
    words = RefusedWord.objects.values_list("word", "anywhere")
    spellings = Spellings(name if words else "")
    return any(
        spellings.has_anywhere(word) if anywhere else spellings.has_word(word)
        for word, anywhere in words
    )


def clean_words(field: str, text: str, limit: int, *, lines: bool = False) -> str:
    """What a player calls something, or says of it. `lines` keeps its line breaks."""
    pieces = text.strip().splitlines() if lines else [text]
    text = "\n".join(" ".join(piece.split()) for piece in pieces)
    if len(text) > limit:
        raise Invalid(field, _("This can have at most %(limit)d characters."), limit=limit)
    if has_controls(text.replace("\n", "")):
        raise Invalid(field, _("The text cannot hold invisible characters."))
    if not is_visible(text):
        raise Invalid(field, _("This needs at least one visible character."))
    if has_refused_word(text):
        raise Invalid(field, _("This holds a word that this site does not allow."))
    return text


def check_free(name: str, leave_out: User | None = None) -> None:
    """Refuses a name that is another account's, or looks like it."""
    own = [leave_out.pk] if leave_out else []
    # Asked first, so that a name which is taken between the two queries is called taken.
    has_twin = NameLook.objects.filter(look__in=skeletons_of(name)).exclude(user__in=own).exists()
    if User.objects.named(name).exclude(pk__in=own).exists():
        raise ValidationError(NAME_TAKEN, "username_taken")
    if has_twin:
        raise ValidationError(LOOKS_TAKEN, "username_taken")


def claim_name(user: User) -> None:
    """Call it in the transaction that saves a chosen name, in case a twin was chosen meanwhile."""
    try:
        with transaction.atomic():
            NameLook.objects.filter(user=user).update(claimed=True)
    except IntegrityError:
        raise ValidationError({"username": LOOKS_TAKEN}) from None


def _in_every_language(*lists: object) -> set[str]:
    words: set[str] = set()
    # None gives the words as they are written here, whether or not English is on offer.
    for language in [None, *dict(settings.LANGUAGES)]:
        with translation.override(language):
            words.update(*(re.split("[,，、،]", str(text)) for text in lists))
    return words
