"""How passwords are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class LeanArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. At Django's 100 MiB, a class logging in would exhaust a small host."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
