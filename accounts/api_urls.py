from django.urls import path

from accounts import api, token_api

urlpatterns = [
    path("auth/register/", api.Register.as_view(), name="api_register"),
    path("auth/login/", api.LogIn.as_view(), name="api_login"),
    path("auth/logout/", api.LogOut.as_view(), name="api_logout"),
    path("auth/tokens/", token_api.Tokens.as_view()),
    path("auth/tokens/<slug:key>/", token_api.OneToken.as_view()),
]
