"""The shapes of the calls for accounts, tokens and settings."""

from typing import Any

from django.conf import settings
from rest_framework import serializers

from accounts.names import MAX_NAME_LENGTH, MAX_TOKEN_NAME_LENGTH, validate_no_controls
from accounts.preferences import AUTOMATIC, SIZES, SWITCHES
from core.api import Flag, Text


class CredentialsSerializer(serializers.Serializer[Any]):
    username = Text(max_length=MAX_NAME_LENGTH)
    password = Text(trim_whitespace=False)
    token_name = Text(
        default="",
        allow_blank=True,
        max_length=MAX_TOKEN_NAME_LENGTH,
        validators=[validate_no_controls],
        help_text="A name for the new token, to tell it from your others.",
    )


class RegisterSerializer(CredentialsSerializer):
    email = Text(required=False, allow_blank=True)


class LogInSerializer(CredentialsSerializer):
    code = Text(
        default="",
        allow_blank=True,
        help_text="For an account with two-factor log-in: the code from its authenticator app, "
        "or a recovery code. Each works once.",
    )
    keep_games = Flag(
        default=False,
        help_text="Move the games of the session's guest to the account. Needs the CSRF token. "
        "Otherwise they stay with the guest.",
    )


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only once. A new password revokes it.")
    games_moved = serializers.BooleanField(
        help_text="Whether a guest's games moved to the account. If so, the session is logged in."
    )


class ListedTokenSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The token's first characters.")
    name = serializers.CharField(allow_blank=True, help_text="Empty if it has none.")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(
        allow_null=True, help_text="Null unless an admin set it."
    )
    current = serializers.BooleanField(help_text="Whether this call carries it.")


class TokenPageSerializer(serializers.Serializer[Any]):
    results = ListedTokenSerializer(many=True)
    next = serializers.IntegerField(allow_null=True, help_text="The next page's number.")


class PreferencesSerializer(serializers.Serializer[Any]):
    theme = serializers.ChoiceField(["system", "light", "dark"], required=False)
    keypad_side = serializers.ChoiceField(["right", "left"], required=False)
    digit_size = serializers.ChoiceField(SIZES, required=False)
    note_size = serializers.ChoiceField(SIZES, required=False)
    chosen_at_ms = serializers.DictField(
        child=serializers.IntegerField(min_value=0),
        required=False,
        write_only=True,
        help_text=(
            "For changes that are sent late: when each was chosen, by name, in milliseconds since"
            " 1970. A setting that has been chosen since then stays as it is."
        ),
    )

    def get_fields(self) -> dict[str, Any]:
        language = serializers.ChoiceField(
            [AUTOMATIC, *dict(settings.LANGUAGES)],
            required=False,
            help_text="Of pages and messages. With `auto`, they follow `Accept-Language`.",
        )
        switches = {name: Flag(required=False) for name in SWITCHES}
        return super().get_fields() | {"language": language} | switches
