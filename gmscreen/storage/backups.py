"""Copies of campaign.json as it was, thinned by age. No backup is ever written over."""

import gzip
import re
import time
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.storage import atomic, document

FOLDER = "backups"
EVERY = 10 * 60
_HOUR = 3600
_DAY = 24 * _HOUR
_NEWEST_KEPT = 3
_STAMP = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)(?:\.(upgrade|conflict))?\.json\.gz")

# Why a backup is kept for good: it is the campaign before a change of format, or the copy not chosen after a sync.
Occasion = Literal["upgrade", "conflict"]


class _Thinning(NamedTuple):
    """A retention rule: of the backups older than `from_age` seconds, keep one for each `one_per` seconds."""

    from_age: int
    one_per: int


# Oldest first. Backups younger than the last of these are all kept.
_THINNING = (
    _Thinning(from_age=90 * _DAY, one_per=30 * _DAY),
    _Thinning(from_age=14 * _DAY, one_per=7 * _DAY),
    _Thinning(from_age=2 * _DAY, one_per=_DAY),
    _Thinning(from_age=2 * _HOUR, one_per=_HOUR),
)


class Backup(NamedTuple):
    """One backup file, made `at` that many seconds since 1970."""

    at: int
    path: Path
    occasion: str = ""  # an Occasion, for one that is never thinned

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(self.at):%a %d %b %Y, %H:%M}"

    def unpacked(self) -> bytes:
        try:
            with gzip.open(self.path) as file:
                return file.read(limits.CAMPAIGN_MEGABYTES * 10**6)
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal(f"That backup cannot be read ({error}).") from None

    def read(self) -> document.CampaignFile:
        data = self.unpacked()
        try:
            return document.decode(data)
        except Refusal as refusal:
            raise Refusal(f"That backup {refusal}") from None


def listed(folder: Path) -> list[Backup]:
    """List a campaign's backups, newest first."""
    found = []
    for path in (folder / FOLDER).glob("*.json.gz"):
        if match := _NAME.fullmatch(path.name):
            day, hour, minute, second, occasion = match.groups(default="")
            with suppress(ValueError):
                at = datetime.fromisoformat(f"{day}T{hour}:{minute}:{second}Z")
                found.append(Backup(int(at.timestamp()), path, occasion))
    return sorted(found, reverse=True)


def make(folder: Path, data: bytes, now: float | None = None) -> None:
    """Writes an everyday backup, and thins the earlier ones."""
    at = _write(folder, data, int(time.time() if now is None else now), ".json.gz")
    everyday = [backup for backup in listed(folder) if not backup.occasion]
    # Ages are counted from the backup before this one, so that a clock that is wrong once makes none of them old.
    _thin(everyday, max((backup.at for backup in everyday if backup.at < at), default=at))


def keep_for_good(folder: Path, data: bytes, occasion: Occasion) -> None:
    """Writes a backup that is never thinned, unless an earlier attempt has already left the same one."""
    for backup in listed(folder):
        with suppress(Refusal):
            if backup.occasion == occasion and backup.unpacked() == data:
                return
    _write(folder, data, int(time.time()), f".{occasion}.json.gz")


def _write(folder: Path, data: bytes, at: int, suffix: str) -> int:
    """Write a backup, and return the time in its name: the first unused second from `at` on."""
    (folder / FOLDER).mkdir(exist_ok=True)
    while (path := folder / FOLDER / f"{datetime.fromtimestamp(at, UTC):{_STAMP}}{suffix}").exists():
        at += 1
    atomic.write(path, gzip.compress(data, compresslevel=3))
    return at


def _thin(newest_first: list[Backup], now: int) -> None:
    """Delete the backups that the retention rules or the size limit leave no room for. The newest few always stay."""
    newest = newest_first[:_NEWEST_KEPT]
    older = newest_first[_NEWEST_KEPT:]
    wanted = _oldest_of_each_period(older, now)
    room = limits.BACKUP_MEGABYTES * 10**6 - sum(backup.path.stat().st_size for backup in newest)
    for backup in older:
        if backup in wanted:
            room -= backup.path.stat().st_size
        if backup not in wanted or room < 0:
            with suppress(OSError):  # A locked file is deleted next time, and must not fail the new backup.
                backup.path.unlink()


def _oldest_of_each_period(newest_first: list[Backup], now: int) -> set[Backup]:
    """Pick the oldest backup of each period, so that a copy from after a mistake never displaces one before it."""
    by_period: dict[range, Backup] = {}
    for backup in reversed(newest_first):
        length = next((rule.one_per for rule in _THINNING if now - backup.at >= rule.from_age), 1)
        start = backup.at - backup.at % length
        by_period.setdefault(range(start, start + length), backup)
    return set(by_period.values())
