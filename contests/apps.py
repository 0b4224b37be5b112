from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class ContestsConfig(AppConfig):
    name = "contests"
    verbose_name = pgettext_lazy("a part of the admin", "Contests")
