from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_one_table_of_rules"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_deal",
        ),
        migrations.AddField(
            model_name="game",
            name="deals_wanted",
            field=models.PositiveSmallIntegerField(db_default=15, default=15, editable=False),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["level", "variant", "status", "deals_wanted", "code"], name="game_deal"
            ),
        ),
    ]
