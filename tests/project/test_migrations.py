import pytest
from django.core.management import call_command


@pytest.mark.django_db
def test_every_model_change_has_a_migration(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
