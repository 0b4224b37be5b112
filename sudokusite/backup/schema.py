"""A database's tables after a given set of migrations, and the last id that each gave out.

The highest id left is not enough: an old session may name a deleted guest, and would own the next
player to get that id.
"""

from collections.abc import Iterable
from functools import cache

from django.apps.registry import Apps
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from sudokusite.backup.archive import BackupError

# Rate limits and sent forms soon mean nothing. The cache and the secret key have no model.
# A restored site has no backup of its own yet, and must not claim the old site's.
LEFT_OUT = {"core.counter", "core.sentform", "sudokusite.dailybackup"}
KEY_TABLE = "accounts_secret_key"


class Schema:
    """Built from the migrations alone, so that it fits an earlier release's data too."""

    def __init__(self, migrations: Iterable[tuple[str, str]]) -> None:
        self.migrations = set(migrations)
        loader = MigrationLoader(None)
        if problem := newer_release(self.migrations):
            raise BackupError(problem)
        self.targets = sorted(self.migrations & set(loader.graph.nodes))
        self.apps: Apps = loader.project_state(self.targets).apps

    @classmethod
    def of(cls, database: BaseDatabaseWrapper) -> "Schema":
        return cls(MigrationRecorder(database).applied_migrations())

    @property
    def models(self) -> dict[str, type[Model]]:
        """Every model with a table, those of many-to-many fields included."""
        return {
            model._meta.label_lower: model
            for model in self.apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy
        }

    @property
    def kept(self) -> dict[str, type[Model]]:
        return {name: model for name, model in self.models.items() if name not in LEFT_OUT}

    @property
    def tables(self) -> list[str]:
        """Quoted for SQL."""
        return [connection.ops.quote_name(model._meta.db_table) for model in self.models.values()]


@cache
def _known_migrations() -> set[tuple[str, str]]:
    on_disk = MigrationLoader(None).disk_migrations
    return set(on_disk).union(*(migration.replaces for migration in on_disk.values()))


def newer_release(migrations: Iterable[tuple[str, str]]) -> str:
    """Why this release cannot use data with these migrations, or nothing if it can."""
    if unknown := sorted(set(migrations) - _known_migrations()):
        return (
            "The data is from a newer release: this one lacks the migration "
            f"{'.'.join(unknown[0])}. Upgrade sudokusite first."
        )
    return ""


def change_schema(current: Schema, wanted: Schema) -> None:
    """Going back starts from nothing, as not every migration can be reversed."""
    if not current.migrations <= wanted.migrations:
        with connection.cursor() as cursor:
            cascade = " CASCADE" if connection.vendor == "postgresql" else ""
            for table in (*current.tables, KEY_TABLE):
                cursor.execute(f"DROP TABLE IF EXISTS {table}{cascade}")
        MigrationRecorder(connection).flush()
    apply_migrations(wanted.migrations)


def apply_migrations(wanted: set[tuple[str, str]] | None = None) -> None:
    """Forwards only, and all of them by default. It may run inside a transaction."""
    executor = MigrationExecutor(connection, _settle)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(leaves)
        if wanted is None or (migration.app_label, migration.name) in wanted
    ]
    executor.migrate(leaves, plan)


def _settle(*_progress: object) -> None:
    # PostgreSQL alters no table that has deferred checks waiting from an earlier migration.
    if connection.vendor == "postgresql":
        connection.check_constraints()


def last_id(database: BaseDatabaseWrapper, model: type[Model]) -> int | None:
    if not (field := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [database.ops.quote_name(table), field.column],
            )
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last: int | None = cursor.fetchone()[0]
    return last


def continue_after(model: type[Model], last: int | None) -> None:
    field, table = model._meta.auto_field, model._meta.db_table
    if not field or not last or last <= (last_id(connection, model) or 0):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), field.column, last],
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
