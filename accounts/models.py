"""Accounts, the players who may own one, and what new names are checked against."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib.auth import hashers
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from accounts.confusables import skeletons_of
from accounts.names import MAX_NAME_LENGTH, MAX_TOKEN_NAME_LENGTH, name_key, validate_name
from accounts.signals import listing_changed
from accounts.words import can_be_found
from core.refusals import NotAuthenticated, Refusal

NAME_TAKEN = _("That name is taken. Try another.")
# Stands for a name that the viewer may not see.
UNNAMED = _("A player")
# The fields that say whether an account can run the site.
SUPERUSER_FLAGS = frozenset({"is_active", "is_staff", "is_superuser"})
_IDS_A_QUERY = 500
_STANDING = (
    "private",
    "off_leaderboards",
    "left_leaderboards",
    "trusted",
    "banned",
    "must_rename",
    "deactivated",
)
TOKENS_AT_A_TIME = 500
MAX_PUPIL_NAME_LENGTH = 50


class LastSuperuser(Refusal):
    status = 409
    code = "last_superuser"
    detail = _("The site would have no superuser left. Make another account a superuser first.")


class UserQuerySet(models.QuerySet["User"]):
    def superusers(self) -> "UserQuerySet":
        # Not a filter on `banned=False`: an account that is being deleted has no player.
        return self.filter(**dict.fromkeys(SUPERUSER_FLAGS, True)).exclude(player__banned=True)

    def update(self, **values: Any) -> int:
        # A migration's model has this manager too, and may be older than the players' columns.
        if SUPERUSER_FLAGS.isdisjoint(values) or self.model is not User:
            return super().update(**values)
        with changing_access(self):
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        if self.model is not User:
            return super().delete()
        with changing_access(self):
            return super().delete()


class Users(UserManager["User"]):
    def get_queryset(self) -> UserQuerySet:
        return UserQuerySet(self.model, using=self._db)

    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """An account. Saving a new one also makes its player."""

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, **options: Any) -> None:
        self.name_key = name_key(self.username)
        fields = options.get("update_fields")
        if "username" in (fields or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        if self._state.adding:
            with transaction.atomic():
                super().save(**options)
                Player.objects.create(user=self, deactivated=not self.is_active)
        elif fields is None or not {"password", *SUPERUSER_FLAGS}.isdisjoint(fields):
            stored = User.objects.filter(pk=self.pk)
            with changing_access(stored):
                old_password = stored.values_list("password", flat=True).first()
                super().save(**options)
                if stored.exclude(password=old_password).exists():
                    # Whoever knew the old password may have made a token.
                    revoke_tokens(self.pk)
        else:
            super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with changing_access(User.objects.filter(pk=self.pk)):
            return super().delete(*args, **kwargs)

    def check_password(self, raw_password: str | None) -> bool:
        """Renews an outdated hash without `save`, which would take it for a new password."""

        def rehash(raw: str) -> None:
            unchanged = User.objects.filter(pk=self.pk, password=self.password)
            self.password = hashers.make_password(raw)
            unchanged.update(password=self.password)

        return hashers.check_password(raw_password, self.password, rehash)

    @property
    def has_two_factor(self) -> bool:
        """Costs a query."""
        return is_mfa_enabled(self, [Authenticator.Type.TOTP])

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username or "").exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})


class Player(models.Model):
    """Someone who plays: a guest, or the owner of an account."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    last_visit = models.DateField(default=timezone.localdate)
    preferences = models.JSONField(default=dict, blank=True)
    private = models.BooleanField(default=False)
    # A curator's decision and the player's own choice. Neither can undo the other.
    off_leaderboards = models.BooleanField(default=False)
    left_leaderboards = models.BooleanField(default=False, db_default=False)
    # A curator vouches for their speed, so only the minimum time for each blank holds their solves.
    trusted = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    must_rename = models.BooleanField(default=False)
    # Follows `User.is_active`. It is on this row so that whoever waited for the lock reads it anew.
    deactivated = models.BooleanField(default=False, editable=False)
    # Only their class may see it. So it is not their account's name, which every table reads.
    pupil_name = models.CharField(
        max_length=MAX_PUPIL_NAME_LENGTH, blank=True, default="", db_default="", editable=False
    )

    class Meta:
        indexes = [
            models.Index(fields=["last_visit"], condition=models.Q(user=None), name="idle_guests")
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else _("guest %(number)s") % {"number": self.pk}

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def is_pupil(self) -> bool:
        return bool(self.pupil_name)

    @property
    def is_shown(self) -> bool:
        """Whether others see this player at all: in clubs, challenges, replays and a profile."""
        return not self.banned and not self.deactivated

    @property
    def is_listed(self) -> bool:
        """Whether others see this player on leaderboards."""
        is_off = self.off_leaderboards or self.left_leaderboards or self.is_pupil
        return self.is_shown and not self.is_guest and not is_off

    @property
    def public_name(self) -> str | None:
        """For their clubs. None for a guest. `solves.visibility` has what strangers see."""
        if self.user is None:
            return None
        return nameless(self.pk) if self.must_rename else self.user.username

    def lock(self) -> None:
        """Queues this transaction behind the player's others, and rereads their standing."""
        row = Player.objects.select_for_update(no_key=True).filter(pk=self.pk)
        standing = row.values_list(*_STANDING).first()
        if standing is None:
            # Another request has just deleted the account, or moved the guest's games.
            raise NotAuthenticated
        for field, value in zip(_STANDING, standing, strict=True):
            setattr(self, field, value)


def shown(path: str = "") -> models.Q:
    """`Player.is_shown` as a filter. `path` leads to the player, as in "attempt__player__"."""
    return models.Q(**{f"{path}banned": False, f"{path}deactivated": False})


def is_pupil(path: str = "") -> models.Q:
    """`Player.is_pupil` as a filter. Its opposite also holds where there is no player."""
    return models.Q(**{f"{path}pupil_name__gt": ""})


def listed(path: str = "") -> models.Q:
    """`Player.is_listed` as a filter."""
    reasons = ("user__isnull", "off_leaderboards", "left_leaderboards")
    has_none = models.Q(**{f"{path}{reason}": False for reason in reasons})
    return shown(path) & has_none & ~is_pupil(path)


def nameless(player_id: int) -> str:
    """Stands for the name of a player who has yet to choose a new one."""
    return _("Player %(number)d") % {"number": player_id}


def follow_activation(players: models.QuerySet[Player]) -> None:
    """Copies `is_active` from these players' accounts, wherever it differs."""
    behind = players.filter(user__is_active=models.F("deactivated")).order_by("pk")
    with transaction.atomic():
        for player in behind.select_for_update(of=("self",), no_key=True):
            player.deactivated = not player.deactivated
            player.save(update_fields=["deactivated"])
            listing_changed.send(Player, player=player)


def are_last_superusers(users: Iterable[User]) -> bool:
    going = {user.pk for user in users}
    before = list(User.objects.get_queryset().superusers())
    return _locks_out(before, [user for user in before if user.pk not in going])


def _locks_out(before: list[User], after: list[User]) -> bool:
    """Whether no superuser is left, or only those whose password has been turned off."""
    if any(user.has_usable_password() for user in before):
        return not any(user.has_usable_password() for user in after)
    return bool(before) and not after


def lock_superusers(users: models.QuerySet[User]) -> list[User]:
    """All of them if one is among `users`, so that two cannot each leave the site to the other."""
    superusers = User.objects.get_queryset().superusers()
    if not superusers.filter(pk__in=users.values("pk")).exists():
        return []
    return list(superusers.select_for_update(of=("self",), no_key=True).order_by("pk"))


@contextmanager
def changing_access(users: models.QuerySet[User]) -> Iterator[None]:
    """Wraps a write that may deactivate, demote, lock out or delete these accounts."""
    with transaction.atomic():
        players = Player.objects.filter(user__in=users.values("pk")).order_by("pk")
        ids = list(players.select_for_update(no_key=True).values_list("pk", flat=True))
        before = lock_superusers(users)
        yield
        if before and _locks_out(before, list(User.objects.get_queryset().superusers())):
            raise LastSuperuser
        for start in range(0, len(ids), _IDS_A_QUERY):
            follow_activation(Player.objects.filter(pk__in=ids[start : start + _IDS_A_QUERY]))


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


class TokenName(models.Model):
    """What its owner calls an API token. Knox's own table has no column for it."""

    token = models.OneToOneField(AuthToken, models.CASCADE, primary_key=True, related_name="named")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)

    class Meta:
        verbose_name = _("token name")
        verbose_name_plural = _("token names")

    def __str__(self) -> str:
        return self.name


def revoke_tokens(user_id: int) -> None:
    """All of an account's, in parts: Django lists them to delete their names, and a program that
    logs in for every call can have more than one statement may hold.
    """
    digests = AuthToken.objects.filter(user=user_id).values_list("pk", flat=True)
    while some := list(digests[:TOKENS_AT_A_TIME]):
        AuthToken.objects.filter(pk__in=some).delete()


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
