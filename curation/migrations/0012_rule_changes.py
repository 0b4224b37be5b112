import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0011_sentences_as_codes"),
    ]

    operations = [
        migrations.CreateModel(
            name="RuleChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "variant",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("4x4", "4×4"),
                            ("6x6", "6×6"),
                            ("diagonal", "Diagonal"),
                            ("jigsaw", "Jigsaw"),
                            ("killer", "Killer"),
                        ],
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
            },
        ),
    ]
