from django.db import models


class Counter(models.Model):
    """How often someone has done something in one window of time. See `core.limits`."""

    key = models.CharField(primary_key=True, max_length=100)
    uses = models.PositiveIntegerField()
    ends = models.PositiveBigIntegerField(db_index=True, help_text="In seconds since 1970.")

    def __str__(self) -> str:
        return self.key
