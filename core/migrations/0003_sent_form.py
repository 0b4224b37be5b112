from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_counter"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("page", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "content",
                    models.CharField(
                        help_text="A keyed hash of its address and fields.", max_length=64
                    ),
                ),
                (
                    "browser",
                    models.CharField(
                        help_text="A keyed hash of the sender’s cookies.", max_length=64
                    ),
                ),
                (
                    "outcome",
                    models.JSONField(help_text="Null while its request is running.", null=True),
                ),
                ("sent_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
