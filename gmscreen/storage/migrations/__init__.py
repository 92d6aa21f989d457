"""Bringing what an earlier release saved up to today's format, one format at a time.

A migration works on plain JSON values, since the records that once described them are gone. To add a format, write a
module like `to_format_2` and put it at the end of `_CHAIN`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from gmscreen.errors import Refusal
from gmscreen.storage.migrations import to_format_2, to_format_3

Json = dict[str, Any]


class _Migration(Protocol):
    def campaign_tables(self, tables: Json) -> Json: ...
    def entry(self, entry: Json) -> Json: ...
    def scene_file(self, file: Json) -> Json: ...


_CHAIN: tuple[_Migration, ...] = (to_format_2, to_format_3)
FORMAT = len(_CHAIN) + 1


def check_readable(version: int) -> None:
    """A refusal here, as everywhere in this module, reads on from the file's name."""
    if version > FORMAT:
        raise Refusal(f"was saved by a newer GM Screen (format {version}; this one reads {FORMAT}). Update GM Screen.")
    if version < 1:
        raise Refusal(f"has the format {version}, which never existed.")


def campaign_tables(tables: Json, version: int) -> Json:
    """What campaign.json holds, with the log entries in it."""
    with _migrations_from(version) as migrations:
        for migration in migrations:
            tables = migration.campaign_tables(tables)
            tables["log"] = {number: migration.entry(entry) for number, entry in tables.get("log", {}).items()}
    return tables


def entries(found: list[Json], version: int) -> list[Json]:
    with _migrations_from(version) as migrations:
        for migration in migrations:
            found = [migration.entry(entry) for entry in found]
    return found


def scene_file(file: Json, version: int) -> Json:
    with _migrations_from(version) as migrations:
        for migration in migrations:
            file = migration.scene_file(file)
    return file


@contextmanager
def _migrations_from(version: int) -> Iterator[tuple[_Migration, ...]]:
    """A migration may take a well-formed file for granted: when one trips over a hand edit, the file is refused."""
    check_readable(version)
    try:
        yield _CHAIN[version - 1 :]
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        reason = f"{type(error).__name__}: {error}"
        raise Refusal(f"has a mistake in it. It is not laid out as format {version} was ({reason}).") from None
