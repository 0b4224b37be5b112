"""What new names are checked against: the looks of existing ones, and the host's list of words."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.looks import skeletons_of
from accounts.models import User
from accounts.names import name_key
from accounts.words import can_be_found


class NameLook(models.Model):
    """One look of an account's name. Names that an admin gave, and old ones, may share it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="looks")
    look = models.TextField()
    # Set where a player chose the name, so that only one of two parallel sign-ups gets a look.
    claimed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["look"], name="names_by_look")]
        constraints = [
            models.UniqueConstraint(
                fields=["look"], condition=models.Q(claimed=True), name="one_claim_to_a_look"
            )
        ]

    def __str__(self) -> str:
        return self.look


class RefusedWord(models.Model):
    word = models.CharField(
        _("word"),
        max_length=60,
        unique=True,
        help_text=_(
            "New names of players and clubs cannot hold it, in any case, spaced out or in letters "
            "that look the same. Existing names stay."
        ),
    )
    anywhere = models.BooleanField(
        _("also inside other words"),
        default=False,
        help_text=_("Use this with care: “ass” would then refuse “Cassandra”."),
    )

    class Meta:
        ordering = ["word"]
        verbose_name = _("refused word")
        verbose_name_plural = _("refused words")

    def __str__(self) -> str:
        return self.word

    def clean(self) -> None:
        if self.word and not can_be_found(self.word):
            raise ValidationError({"word": _("A word needs at least one letter or digit.")})
        if set(self.word) & set(",;，；、"):
            raise ValidationError({"word": _("Add one word at a time.")})
        others = RefusedWord.objects.exclude(pk=self.pk).values_list("word", flat=True)
        if name_key(self.word) in map(name_key, others):
            raise ValidationError({"word": _("This word is on the list already.")})


def record_skeletons(users: Iterable[User]) -> None:
    """For new accounts. Saving one does this; whoever makes them in bulk must call it."""
    rows = [
        NameLook(user=user, look=look)
        for user in users
        for look in sorted(skeletons_of(user.username))
    ]
    NameLook.objects.bulk_create(rows, batch_size=1000)


@receiver(post_save, sender=User)
def follow_name(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_signal: Any
) -> None:
    """Keeps an account's looks in step with its name, after each save."""
    if raw or (update_fields is not None and "username" not in update_fields):
        return
    if not created:
        stored = NameLook.objects.filter(user=instance)
        if set(stored.values_list("look", flat=True)) == skeletons_of(instance.username):
            return
        stored.delete()
    record_skeletons([instance])
