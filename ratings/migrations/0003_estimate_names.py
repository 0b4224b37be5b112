from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_fair_play"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="gameestimate",
            options={"verbose_name": "game estimate", "verbose_name_plural": "game estimates"},
        ),
    ]
