from django.urls import path

from classes.views import log_in

urlpatterns = [
    path("pupil/", log_in.card, name="pupil_login"),
    path("pupil/switch/", log_in.switch, name="pupil_switch"),
]
