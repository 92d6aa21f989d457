"""Copies of campaign.json as it was, thinned by age. No backup is ever written over."""

import gzip
import re
import time
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.storage import atomic, document

EVERY = 10 * 60
_HOUR, _DAY = 3600, 86_400
# From this age on, one is kept for each such stretch. Younger ones are all kept.
_THINNING = ((90 * _DAY, 30 * _DAY), (14 * _DAY, 7 * _DAY), (2 * _DAY, _DAY), (2 * _HOUR, _HOUR))
_ALWAYS_KEPT = 3
_STAMP = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.json\.gz")


class Backup(NamedTuple):
    at: int
    path: Path

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(self.at):%a %d %b %Y, %H:%M}"

    def read(self) -> document.Document:
        try:
            with gzip.open(self.path) as file:
                return document.decode(file.read(limits.CAMPAIGN_MEGABYTES * 10**6))
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal(f"That backup cannot be read ({error}).") from None
        except Refusal as refusal:
            raise Refusal(f"That backup {refusal}") from None


def stamp(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime(_STAMP)


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (folder / "backups").glob("*.json.gz"):
        if _NAME.fullmatch(path.name):
            with suppress(ValueError):
                at = datetime.fromisoformat(f"{path.name[:10]}T{path.name[11:19].replace('-', ':')}Z")
                found.append(Backup(int(at.timestamp()), path))
    return sorted(found, reverse=True)


def make(folder: Path, data: bytes, now: float | None = None) -> None:
    at = int(time.time() if now is None else now)
    (folder / "backups").mkdir(exist_ok=True)
    while (path := folder / "backups" / f"{stamp(at)}.json.gz").exists():
        at += 1
    atomic.write(path, gzip.compress(data, compresslevel=3))
    _thin(listed(folder), at)


def _thin(newest_first: list[Backup], now: int) -> None:
    # The oldest of a stretch stays, so that a copy from after a mistake never displaces one from before it.
    kept: dict[tuple[int, int], Backup] = {}
    for backup in reversed(newest_first[_ALWAYS_KEPT:]):
        stretch = next((stretch for age, stretch in _THINNING if now - backup.at >= age), 1)
        kept.setdefault((stretch, backup.at // stretch), backup)
    room, wanted = limits.BACKUP_MEGABYTES * 10**6, set(kept.values())
    for place, backup in enumerate(newest_first):
        if place < _ALWAYS_KEPT or backup in wanted:
            room -= backup.path.stat().st_size
        if place >= _ALWAYS_KEPT and (backup not in wanted or room < 0):
            backup.path.unlink()
