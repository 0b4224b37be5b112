from django.urls import path

from games import api, views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<str:name>/", views.technique, name="technique"),
    path("api/v1/techniques/", api.Techniques.as_view()),
]
