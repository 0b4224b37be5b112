from django.urls import include, path

from clubs import api, post_api, post_views, views, work

club_pages = [
    path("", views.today, name="club"),
    path("week/", views.week, name="club_week"),
    path("members/", views.members, name="club_members"),
    path("members/<int:pk>/remove/", views.remove, name="club_remove"),
    path("members/<int:pk>/hand-over/", views.hand_over, name="club_hand_over"),
    path("post/", post_views.post, name="club_post"),
    path("take-down/", post_views.take_down, name="club_take_down"),
    path("reactions/<int:pk>/", post_views.react, name="club_react"),
    path("pin/", views.pin, name="club_pin"),
    path("unpin/", views.unpin, name="club_unpin"),
    path("renew/", views.renew, name="club_renew"),
    path("work/", work.work, name="club_work"),
    path("work/<int:pk>/", work.assignment, name="club_assignment"),
    path("leave/", views.leave, name="club_leave"),
    path("delete/", views.delete, name="club_delete"),
]

club_calls = [
    path("", api.OneClub.as_view()),
    path("today/", api.Today.as_view()),
    path("week/", api.Week.as_view()),
    path("members/<int:pk>/", api.Member.as_view()),
    path("puzzles/", post_api.Puzzles.as_view()),
    path("puzzles/<str:game>/", post_api.OnePuzzle.as_view()),
    path("reactions/<int:pk>/", post_api.OwnReaction.as_view()),
    path("pin/", api.Pin.as_view()),
    path("renew/", api.Renew.as_view()),
    path("assignments/", work.Assignments.as_view()),
    path("assignments/<int:pk>/", work.OneAssignment.as_view()),
    path("hand-over/", api.HandOver.as_view()),
    path("leave/", api.Leave.as_view()),
]

urlpatterns = [
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/join/<str:token>/", views.invitation, name="club_invitation"),
    path("clubs/<str:code>/", include(club_pages)),
    path("api/v1/clubs/", api.Clubs.as_view()),
    path("api/v1/clubs/<str:code>/", include(club_calls)),
    path("api/v1/invitations/<str:token>/", api.Invitation.as_view()),
]
