from django.db import models


class Counter(models.Model):
    """How often someone has done something in one window of time. See `core.limits`."""

    key = models.CharField(primary_key=True, max_length=100)
    uses = models.PositiveIntegerField()
    ends = models.PositiveBigIntegerField(db_index=True, help_text="In seconds since 1970.")

    def __str__(self) -> str:
        return self.key


class SentForm(models.Model):
    """The last form that one page sent, and what came of it. See `core.once`."""

    page = models.CharField(primary_key=True, max_length=64)
    content = models.CharField(max_length=64, help_text="A keyed hash of its address and fields.")
    browser = models.CharField(max_length=64, help_text="A keyed hash of the sender’s cookies.")
    outcome = models.JSONField(null=True, help_text="Null while its request is running.")
    sent_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.page
