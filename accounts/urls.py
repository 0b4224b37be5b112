"""Only those of allauth's pages that work without a mail server are routed."""

from allauth.account import views as allauth
from allauth.mfa.recovery_codes import views as recovery_codes
from allauth.mfa.totp.views import deactivate_totp
from django.urls import URLPattern, URLResolver, include, path

from accounts import api, views
from accounts.api import NewName, Preferences
from accounts.forms import ChangePasswordForm, ReauthenticateForm, SetPasswordForm
from accounts.two_factor_views import enter_code, two_factor, while_on

# The pages under /accounts/.
urlpatterns = [
    path("", views.account, name="account_settings"),
    path("logout/", allauth.LogoutView.as_view(), name="account_logout"),
    path("name/", views.rename, name="account_rename"),
    path(
        "password/change/",
        allauth.PasswordChangeView.as_view(form_class=ChangePasswordForm),
        name="account_change_password",
    ),
    path(
        "password/set/",
        allauth.PasswordSetView.as_view(
            form_class=SetPasswordForm, template_name="account/password_change.html"
        ),
        name="account_set_password",
    ),
    path("password/reset/", views.forgot_password, name="account_reset_password"),
    path(
        "password/reset/<slug:uidb64>/<slug:token>/",
        views.ResetLinkView.as_view(),
        name="account_reset_link",
    ),
    path("email/", views.change_email, name="account_change_email"),
    path("login/code/", enter_code, name="mfa_authenticate"),
    path(
        "reauthenticate/",
        while_on(allauth.ReauthenticateView.as_view(form_class=ReauthenticateForm)),
        name="account_reauthenticate",
    ),
    path("two-factor/", two_factor, name="mfa_index"),
    path("two-factor/off/", while_on(deactivate_totp), name="mfa_deactivate_totp"),
    path(
        "two-factor/codes/",
        while_on(recovery_codes.view_recovery_codes),
        name="mfa_view_recovery_codes",
    ),
    path(
        "two-factor/codes/new/",
        while_on(recovery_codes.generate_recovery_codes),
        name="mfa_generate_recovery_codes",
    ),
    path("tokens/", views.api_tokens, name="account_tokens"),
    path("tokens/revoke/", views.revoke_token, name="account_revoke_tokens"),
    path("tokens/<slug:key>/revoke/", views.revoke_token, name="account_revoke_token"),
]

auth_calls = [
    path("auth/tokens/", api.Tokens.as_view()),
    path("auth/tokens/<slug:key>/", api.OneToken.as_view()),
]

site_patterns: list[URLPattern | URLResolver] = [
    path("accounts/", include(urlpatterns)),
    path("settings/", views.settings_page, name="settings"),
    path("api/v1/", include(auth_calls)),
    path("api/v1/me/preferences/", Preferences.as_view()),
    path("api/v1/me/name/", NewName.as_view()),
]
