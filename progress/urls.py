from django.urls import path

from progress import api as drills_api
from progress import api as own_data_api
from progress import api as profiles_api
from progress import api as reviews_api
from progress import views

own_data_patterns = [
    path("me/data.json", views.download, {"as_csv": False}, name="own_data"),
    path("me/solves.csv", views.download, {"as_csv": True}, name="own_solves"),
    path("me/privacy/", views.privacy, name="privacy"),
    path("api/v1/me/export/", own_data_api.Export.as_view()),
    path("api/v1/me/export/solves/", own_data_api.ExportSolves.as_view()),
    path("api/v1/me/privacy/", own_data_api.Privacy.as_view()),
]

drill_patterns = [
    path("learn/<str:name>/drill/", views.drill, name="drill"),
    path("api/v1/me/drills/", drills_api.DrillProgress.as_view()),
    path("api/v1/drill-rounds/", drills_api.Rounds.as_view()),
    path("api/v1/drill-rounds/<int:pk>/next/", drills_api.NextDrill.as_view()),
    path("api/v1/drills/<int:pk>/answer/", drills_api.AnswerDrill.as_view()),
    path("api/v1/drills/<int:pk>/where/", drills_api.WhereToLook.as_view()),
    path("api/v1/drills/<int:pk>/show/", drills_api.ShowDrill.as_view()),
]

urlpatterns = [
    path("me/", views.own_profile, name="own_profile"),
    path("u/<path:username>/", views.profile, name="profile"),
    path("review/<int:pk>/", views.review, name="review"),
    path("api/v1/me/", profiles_api.Me.as_view()),
    path("api/v1/me/history/", profiles_api.History.as_view()),
    path("api/v1/players/<path:username>/", profiles_api.OnePlayer.as_view()),
    path("api/v1/attempts/<int:pk>/summary/", profiles_api.FinishSummary.as_view()),
    path("api/v1/attempts/<int:pk>/review/", reviews_api.Review.as_view()),
    path("api/v1/attempts/<int:pk>/review/steps/", reviews_api.ReviewSteps.as_view()),
    *drill_patterns,
    *own_data_patterns,
]
