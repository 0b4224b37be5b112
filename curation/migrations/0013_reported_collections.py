import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_token_names"),
        ("clubs", "0003_removed_members"),
        ("contests", "0003_mend_results"),
        ("curation", "0012_rule_changes"),
        ("game_collections", "0001_initial"),
        ("solves", "0014_seen_brought"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="report_of_one_thing",
        ),
        migrations.AddField(
            model_name="report",
            name="collection",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game_collections.collection",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("name", "A player’s name"),
                    ("club", "A club’s name"),
                    ("time", "A time"),
                    ("nickname", "A nickname in a contest"),
                    ("collection", "A collection’s title, author or note"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("dismissed", "Dismissed"),
                    ("banned", "The player was banned"),
                    ("must_rename", "A new name was required"),
                    ("renamed", "The name was changed"),
                    ("hidden", "It was hidden"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("club__isnull", True),
                        ("collection__isnull", True),
                        ("entrant__isnull", True),
                        ("kind", "name"),
                        ("player__isnull", False),
                        ("solve__isnull", True),
                    ),
                    models.Q(
                        ("club__isnull", False),
                        ("collection__isnull", True),
                        ("entrant__isnull", True),
                        ("kind", "club"),
                        ("player__isnull", True),
                        ("solve__isnull", True),
                    ),
                    models.Q(
                        ("club__isnull", True),
                        ("collection__isnull", True),
                        ("entrant__isnull", True),
                        ("kind", "time"),
                        ("player__isnull", True),
                        ("solve__isnull", False),
                    ),
                    models.Q(
                        ("club__isnull", True),
                        ("collection__isnull", True),
                        ("entrant__isnull", False),
                        ("kind", "nickname"),
                        ("player__isnull", True),
                        ("solve__isnull", True),
                    ),
                    models.Q(
                        ("club__isnull", True),
                        ("collection__isnull", False),
                        ("entrant__isnull", True),
                        ("kind", "collection"),
                        ("player__isnull", True),
                        ("solve__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="report_of_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", "")),
                fields=("collection",),
                name="one_open_report_a_collection",
            ),
        ),
    ]
