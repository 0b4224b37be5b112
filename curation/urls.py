from django.urls import path

from curation import api, views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("api/v1/reports/", api.Reports.as_view()),
]
