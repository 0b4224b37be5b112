from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("curation", "0008_import_chunks")]

    operations = [
        migrations.DeleteModel(name="ImportText"),
        migrations.RemoveField(model_name="importjob", name="bookmark"),
        migrations.RemoveField(model_name="importjob", name="steps"),
        migrations.RemoveField(model_name="importjob", name="percent"),
    ]
