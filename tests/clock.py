"""Sets the time that Django reads."""

from contextlib import contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

from django.utils import timezone


@contextmanager
def at(moment):
    """`moment` is an aware datetime, or a local time such as "2027-03-28 23:58"."""
    if isinstance(moment, str):
        moment = timezone.make_aware(datetime.fromisoformat(moment))
    with patch("django.utils.timezone.now", return_value=moment.astimezone(UTC)):
        yield
