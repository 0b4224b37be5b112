from django.urls import path

from ratings import api, views

urlpatterns = [
    path("leaderboards/ratings/", views.table, name="ratings"),
    path("result/<int:pk>/vote/", views.cast_vote, name="vote"),
    path("api/v1/ratings/", api.Ratings.as_view()),
    path("api/v1/attempts/<int:pk>/vote/", api.CastVote.as_view()),
]
