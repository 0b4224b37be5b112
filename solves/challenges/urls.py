from django.urls import path

from solves.challenges import api, views

urlpatterns = [
    path("api/v1/attempts/<int:pk>/challenge/", api.SendChallenge.as_view()),
    path("api/v1/attempts/<int:pk>/race/", api.OwnRace.as_view()),
    path("api/v1/challenges/<str:token>/", api.OneChallenge.as_view()),
    path("g/<str:code>/picture.png", views.picture, name="share_picture"),
]
