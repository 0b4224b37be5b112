from django.urls import path

from progress import api, views

urlpatterns = [
    path("me/", views.own_profile, name="own_profile"),
    path("u/<path:username>/", views.profile, name="profile"),
    path("review/<int:pk>/", views.review, name="review"),
    path("api/v1/me/", api.Me.as_view()),
    path("api/v1/me/history/", api.History.as_view()),
    path("api/v1/players/<path:username>/", api.OnePlayer.as_view()),
    path("api/v1/attempts/<int:pk>/summary/", api.FinishSummary.as_view()),
    path("api/v1/attempts/<int:pk>/review/", api.Review.as_view()),
    path("api/v1/attempts/<int:pk>/review/steps/", api.ReviewSteps.as_view()),
    path("learn/<str:name>/drill/", views.drill, name="drill"),
    path("api/v1/me/drills/", api.DrillProgress.as_view()),
    path("api/v1/drill-rounds/", api.Rounds.as_view()),
    path("api/v1/drill-rounds/<int:pk>/next/", api.NextDrill.as_view()),
    path("api/v1/drills/<int:pk>/answer/", api.AnswerDrill.as_view()),
    path("api/v1/drills/<int:pk>/where/", api.WhereToLook.as_view()),
    path("api/v1/drills/<int:pk>/show/", api.ShowDrill.as_view()),
    path("me/data.json", views.download, {"as_csv": False}, name="own_data"),
    path("me/solves.csv", views.download, {"as_csv": True}, name="own_solves"),
    path("me/privacy/", views.privacy, name="privacy"),
    path("api/v1/me/export/", api.Export.as_view()),
    path("api/v1/me/export/solves/", api.ExportSolves.as_view()),
    path("api/v1/me/privacy/", api.Privacy.as_view()),
]
