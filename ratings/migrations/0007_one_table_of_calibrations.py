"""Classic's one calibration becomes a row among those of the other variants."""

from typing import Any

from django.db import migrations


def copy_classic_curve(apps: Any, _schema_editor: Any) -> None:
    classic = apps.get_model("ratings", "Calibration").objects.filter(pk=1)
    for values in classic.values("intercept", "slope", "level_scores", "solves"):
        apps.get_model("ratings", "VariantCalibration").objects.create(variant="classic", **values)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_last_change")]

    operations = [
        migrations.RunPython(copy_classic_curve),
        migrations.DeleteModel(name="Calibration"),
        migrations.RenameModel(old_name="VariantCalibration", new_name="Calibration"),
    ]
