"""The host's list of words that names cannot hold."""

from django.contrib import admin

from accounts.name_models import RefusedWord
from core.sentences import TranslatedHistory


@admin.register(RefusedWord)
class RefusedWordAdmin(TranslatedHistory):
    list_display = ["word", "anywhere"]
    search_fields = ["word"]
