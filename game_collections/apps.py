from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CollectionsConfig(AppConfig):
    name = "game_collections"  # Python has a `collections` of its own.
    verbose_name = _("Collections")
