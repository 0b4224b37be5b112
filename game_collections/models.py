"""Games in order under a title, and the attempts that were started from its link."""

from typing import Any, Self

from django.db import models
from django.db.models import Count, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from games.models import CODE_LENGTH, Game, new_code
from solves.models import Attempt

MAX_GAMES = 180
MAX_TITLE_LENGTH = 60
MAX_NOTE_LENGTH = 500


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible(self) -> Self:
        """Leaves out those whose owner is banned, deactivated or deleted."""
        return self.filter(shown("owner__"))

    def featured(self) -> Self:
        """The latest to be featured comes first."""
        return self.visible().filter(featured_at__isnull=False).order_by("-featured_at")

    def owned_by(self, player: Player) -> Self:
        return self.filter(owner=player).order_by("-pk")

    def waiting(self) -> Self:
        return self.visible().filter(awaits_curator=True)

    def with_size(self) -> models.QuerySet[Any]:
        """A subquery, so that only the rows on a page are counted."""
        items = Item.objects.filter(collection=OuterRef("pk")).order_by().values("collection")
        return self.annotate(size=Subquery(items.annotate(size=Count("pk")).values("size")))


class Collection(models.Model):
    """Titles live here and not on games, since two people can enter one game."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    # None while its deleted owner's rows are being cleared away.
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    author = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    featured_at = models.DateTimeField(null=True, blank=True)
    awaits_curator = models.BooleanField(default=False, help_text="It was edited while featured.")
    words_hidden = models.BooleanField(default=False, help_text="A curator took them out of sight.")

    objects = CollectionQuerySet.as_manager()

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["featured_at"],
                condition=Q(featured_at__isnull=False),
                name="featured_collections",
            ),
        )
        constraints = (
            models.CheckConstraint(
                condition=Q(featured_at=None) | Q(awaits_curator=False, words_hidden=False),
                name="featured_as_approved",
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.code])

    @property
    def words(self) -> dict[str, str]:
        """What its pages say."""
        if self.words_hidden:
            return {"title": str(_("Some puzzles")), "author": "", "note": ""}
        return {"title": self.title, "author": self.author, "note": self.note}

    def games(self) -> list[Game]:
        return [item.game for item in self.items.select_related("game")]


class Item(models.Model):
    """One game's place in one collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="items", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    position = models.PositiveIntegerField(help_text="Only their order counts.")

    class Meta:
        ordering = ("position",)
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["collection", "game"], name="collected_once"),
        )

    def __str__(self) -> str:
        return f"game {self.game_id} in collection {self.collection_id}"


class Play(models.Model):
    """An attempt that was started from a collection's link."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="plays", db_index=False)
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    anonymous = models.BooleanField(
        default=False, help_text="The collection was featured, so its owner may be a stranger."
    )

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["collection", "attempt"], name="played_once"),
        )

    def __str__(self) -> str:
        return f"attempt {self.attempt_id} from collection {self.collection_id}"
