from django.urls import path

from contests.views import following, making

urlpatterns = [
    path("contests/new/", making.new_contest, name="new_contest"),
    path("c/<str:code>/", following.contest, name="contest"),
]
