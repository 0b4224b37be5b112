from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate
from django.utils.translation import pgettext_lazy

from accounts.secret_key import adopt_key, offer_key


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = pgettext_lazy("a part of the admin", "Accounts")

    def ready(self) -> None:
        from allauth.core.internal import ratelimit

        # Importing these registers their models, receivers and extensions.
        from accounts import (  # noqa: F401
            device,
            language,
            models,
            schema,
        )

        # allauth refuses a request that waits one second for its address's lock, as a class that
        # signs up together does. It has no setting for this.
        ratelimit.CACHE_LOCK_WAIT_TIMEOUT = 20

        connection_created.connect(adopt_key)
        post_migrate.connect(offer_key, sender=self)
