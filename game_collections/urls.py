from django.urls import path

from game_collections import api
from game_collections.views import editing, printing, showing

urlpatterns = [
    path("collections/", showing.featured, name="featured"),
    path("collections/new/", editing.fill, name="new_collection"),
    path("collections/<str:code>/", showing.collection_page, name="collection"),
    path("collections/<str:code>/add/", editing.fill, name="fill_collection"),
    path("collections/<str:code>/edit/", editing.edit, name="edit_collection"),
    path("collections/<str:code>/delete/", editing.delete, name="delete_collection"),
    path("me/puzzles/", showing.my_puzzles, name="my_puzzles"),
    path("print/", printing.print_page, name="print"),
    path("print/sheet/", printing.sheet, name="sheet"),
    path("api/v1/collections/", api.Collections.as_view()),
    path("api/v1/collections/<str:code>/", api.OneCollection.as_view()),
    path("api/v1/featured/", api.Featured.as_view()),
    path("api/v1/print/", api.Print.as_view()),
]
