from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.core.internal import ratelimit

        # Importing the extensions registers them.
        from accounts import schema  # noqa: F401

        # allauth refuses a request that waits one second for its address's lock, as a class that
        # signs up together does. It has no setting for this.
        ratelimit.CACHE_LOCK_WAIT_TIMEOUT = 20
