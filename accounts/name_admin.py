"""The host's list of words that names cannot hold."""

from django.contrib import admin

from accounts.name_models import RefusedWord
from core.stale_forms import FreshFormAdmin


@admin.register(RefusedWord)
class RefusedWordAdmin(FreshFormAdmin):
    list_display = watched_fields = ("word", "anywhere")
    search_fields = ["word"]
