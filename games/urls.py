from django.urls import path

from games import api
from games.views import learn

urlpatterns = [
    path("learn/", learn.learn, name="learn"),
    path("learn/<str:name>/", learn.technique, name="technique"),
    path("api/v1/techniques/", api.Techniques.as_view()),
]
