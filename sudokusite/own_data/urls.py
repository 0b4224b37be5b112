from django.urls import path

from sudokusite.own_data import api, views

urlpatterns = [
    path("me/data.json", views.download, {"as_csv": False}, name="own_data"),
    path("me/solves.csv", views.download, {"as_csv": True}, name="own_solves"),
    path("me/privacy/", views.privacy, name="privacy"),
    path("me/delete/", views.delete, name="delete_player"),
    path("api/v1/me/export/", api.Export.as_view()),
    path("api/v1/me/export/solves/", api.ExportSolves.as_view()),
    path("api/v1/me/privacy/", api.Privacy.as_view()),
    path("api/v1/me/delete/", api.Delete.as_view()),
]
