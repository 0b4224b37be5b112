"""allauth's forms, as the pages and the API both use them."""

import unicodedata
from typing import Any, cast

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.internal.auth import validate_totp_code
from django import forms
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from accounts.names import MAX_TOKEN_NAME_LENGTH, validate_no_controls

HELP_TEXTS = {
    "username": _("Others see it on leaderboards. Up to 30 characters, in any language."),
    "email": _("Never shown to other players."),
    "password1": _("At least 8 characters, and not a common password."),
    "new_password1": _("At least 8 characters, and not a common password."),
}


class PlainFields:
    """Short help under each field, and no placeholder that only repeats the label."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.help_text = HELP_TEXTS.get(name, "")
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")


class ChangePasswordForm(PlainFields, allauth.ChangePasswordForm):
    def clean_oldpassword(self) -> str:
        password: str = self.cleaned_data["oldpassword"]
        _check_password(cast(User, self.user), password)
        return password


class SetPasswordForm(PlainFields, allauth.SetPasswordForm):
    pass


class ForgotPasswordForm(PlainFields, forms.Form):
    account = forms.CharField(label=_("Name or email address"), max_length=254)


class NewPasswordForm(PlainFields, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    pass


class EmailForm(PlainFields, forms.Form):
    """Asks for the password, since whoever sets the address can reset the password."""

    email = forms.EmailField(label=_("Email address"), max_length=254, required=False)
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        sent = request.POST if request.method == "POST" else None
        super().__init__(sent, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        _check_password(self.user, self.cleaned_data["password"])


class ReauthenticateForm(PlainFields, allauth.ReauthenticateForm):
    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        _check_password(self.user, password)
        return password


class CodeField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})

    def to_python(self, value: Any) -> str:
        """A Chinese keyboard may type full-width digits."""
        return unicodedata.normalize("NFKC", super().to_python(value) or "")


class CodeForm(AuthenticateForm):
    """Every way in checks its code here, which limits guesses and uses a right one up."""

    code = CodeField(label=pgettext_lazy("for logging in", "Code"))


class TwoFactorForm(ReauthenticateForm):
    """Turns two-factor log-in on. The code shows that the app has the key."""

    code = CodeField(label=_("Code from the app"))

    def __init__(self, request: HttpRequest, user: User, secret: str) -> None:
        super().__init__(request.POST if request.method == "POST" else None, user=user)
        self.secret = secret

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not validate_totp_code(self.secret, code):
            raise forms.ValidationError(
                _("That code is wrong. Check the key in the app, and the time on your phone.")
            )
        return code


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name (optional)"),
        help_text=_("For example, the program that will use it."),
        required=False,
        max_length=MAX_TOKEN_NAME_LENGTH,
        validators=[validate_no_controls],
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


def _check_password(user: User, password: str) -> None:
    """A wrong guess counts as a failed log-in."""
    adapter = get_adapter()
    if adapter.authenticate(adapter.request, username=user.username, password=password) != user:
        raise forms.ValidationError(_("The password is wrong."))
