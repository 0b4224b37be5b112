"""What the host says about their own site."""

import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, URLValidator, validate_email
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 40
MAX_CONTACT_LENGTH = 200
MAX_PAGE_LENGTH = 50_000
ONLY_ROW = 1
# These would turn round the text that follows the name, as in a page's title.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode counts these as letters, though they draw nothing.
FILLERS = "\u115f\u1160\u3164\uffa0"


def validate_site_name(name: str) -> None:
    has_controls = any(
        unicodedata.category(character) in ("Cc", "Zl", "Zp")
        or unicodedata.bidirectional(character) in DIRECTION_CONTROLS
        for character in name
    )
    if has_controls:
        raise ValidationError(_("Write the name on one line, without control characters."))
    if not any(character.isalnum() and character not in FILLERS for character in name):
        raise ValidationError(_("The name needs at least one letter or digit."))


def is_web_link(contact: str) -> bool:
    return contact.lower().startswith(("http://", "https://"))


def validate_contact(contact: str) -> None:
    validate = URLValidator(["http", "https"]) if is_web_link(contact) else validate_email
    try:
        validate(contact)
    except ValidationError:
        raise ValidationError(
            _("Give an email address, or a link that starts with https:// or http://.")
        ) from None


def languages() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


class Site(models.Model):
    """The site's name and contact. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW, editable=False)
    name = models.CharField(
        _("site name"),
        max_length=MAX_NAME_LENGTH,
        blank=True,
        validators=[validate_site_name],
        help_text=_("Up to 40 characters. It shows in the header, titles, link previews and mail."),
    )
    contact = models.CharField(
        _("contact"),
        max_length=MAX_CONTACT_LENGTH,
        blank=True,
        validators=[validate_contact],
        help_text=_("An email address or a web link. Everyone can see it."),
    )
    lists_stored_data = models.BooleanField(
        _("list what the software stores"),
        default=True,
        help_text=_("Keeps the built-in privacy text below a Privacy page of your own."),
    )

    class Meta:
        verbose_name = _("name and contact")
        verbose_name_plural = _("name and contact")
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_site")]

    def __str__(self) -> str:
        return self.name or str(_("This site"))


class PageKind(models.TextChoices):
    """The address of each is named after it, as in `about_page`."""

    ABOUT = "about", _("About")
    PRIVACY = "privacy", _("Privacy")
    TERMS = "terms", _("Terms")


class Page(models.Model):
    """The host's text for one page in one language."""

    kind = models.CharField(_("page"), max_length=10, choices=PageKind)
    language = models.CharField(_("language"), max_length=20, choices=languages)
    text = models.TextField(
        _("text"),
        validators=[MaxLengthValidator(MAX_PAGE_LENGTH)],
        help_text=_(
            "Markdown, up to 50,000 characters: # Heading, **bold**, - list, "
            "[link](https://example.org). HTML is shown as text."
        ),
    )
    changed_at = models.DateTimeField(_("last changed"), auto_now=True)

    class Meta:
        verbose_name = _("site page")
        verbose_name_plural = _("site pages")
        ordering = ["kind", "language"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "language"],
                name="one_page_per_language",
                violation_error_message=_(
                    "That page exists in this language already. Change it from the list of pages."
                ),
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.get_language_display()})"

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}_page", query={"lang": self.language})
