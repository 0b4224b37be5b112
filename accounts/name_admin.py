"""The host's list of words that names cannot hold."""

from django.contrib import admin

from accounts.name_models import RefusedWord


@admin.register(RefusedWord)
class RefusedWordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["word", "anywhere"]
    search_fields = ["word"]
