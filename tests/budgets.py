"""Uses up an address's budget."""

from contextlib import contextmanager

from django.utils import timezone

from tests.clock import at


@contextmanager
def spent(budget, address="127.0.0.1"):
    """The clock stands still meanwhile, so that the window cannot end."""
    with at(timezone.now()):
        budget.spend(address, budget.most)
        yield
