"""Only those of allauth's pages that work without a mail server are routed."""

from allauth.account import views as allauth
from django.urls import path

from accounts import reset_views, views
from accounts.forms import ChangePasswordForm, SetPasswordForm

urlpatterns = [
    path("", views.account, name="account_settings"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("logout/", allauth.LogoutView.as_view(), name="account_logout"),
    path("guest-games/", views.guest_games, name="account_guest_games"),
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
    path("password/reset/", reset_views.forgot_password, name="account_reset_password"),
    path(
        "password/reset/<slug:uidb64>/<slug:token>/",
        reset_views.ResetLinkView.as_view(),
        name="account_reset_link",
    ),
    path("email/", reset_views.change_email, name="account_change_email"),
    path("tokens/revoke/", views.revoke_token, name="account_revoke_tokens"),
    path("tokens/<slug:key>/revoke/", views.revoke_token, name="account_revoke_token"),
]
