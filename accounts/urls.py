from allauth.account import views as allauth
from django.urls import path

urlpatterns = [
    path("", allauth.password_change, name="account_settings"),
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
]
