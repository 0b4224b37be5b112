from django.urls import path

from accounts import api

urlpatterns = [
    path("auth/register/", api.Register.as_view(), name="api_register"),
    path("auth/login/", api.LogIn.as_view(), name="api_login"),
    path("auth/logout/", api.LogOut.as_view(), name="api_logout"),
]
