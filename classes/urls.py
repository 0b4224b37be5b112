from django.urls import include, path

from classes import api
from classes.views import live, log_in, teaching

class_pages = [
    path("live/", live.live, name="class_live"),
    path("cards/", teaching.new_cards, name="class_cards"),
    path("times/", teaching.show_times, name="class_times"),
    path("progress.csv", teaching.spreadsheet, name="class_spreadsheet"),
    path("pupils/", teaching.pupil_list, name="class_pupils"),
    path("pupils/<int:pk>/", teaching.one_pupil, name="class_pupil"),
    path("pupils/<int:pk>/board/", live.board),
    path("pupils/<int:pk>/export/", teaching.export_pupil, name="class_export"),
    path("pupils/<int:pk>/delete/", teaching.delete_pupil, name="class_delete_pupil"),
]

class_calls = [
    path("live/", api.Live.as_view()),
    path("pupils/", api.Pupils.as_view()),
    path("pupils/<int:pk>/", api.OnePupil.as_view()),
    path("pupils/<int:pk>/card/", api.NewCard.as_view()),
]

urlpatterns = [
    path("pupil/", log_in.card, name="pupil_login"),
    path("pupil/switch/", log_in.switch, name="pupil_switch"),
    path("classes/new/", teaching.new_class, name="new_class"),
    path("clubs/<str:code>/", include(class_pages)),
    path("api/v1/auth/pupil/", api.LogIn.as_view()),
    path("api/v1/clubs/<str:code>/", include(class_calls)),
]
