"""The last id that each table gave out.

The highest id left is not enough: an old session may name a deleted guest, and would own the next
player to get that id.
"""

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model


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
