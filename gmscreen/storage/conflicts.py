"""Conflicted copies of campaign.json, which a sync client leaves when two machines have both played."""

import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry
from gmscreen.names import listed
from gmscreen.storage import atomic, backups, document, lock
from gmscreen.storage.document import FILE
from gmscreen.storage.older_log import OlderLog

# Every client adds something between "campaign" and ".json", often in the user's language:
#   Dropbox, Nextcloud   campaign (Ann's conflicted copy 2026-03-01).json, campaign_conflict-20260301-201500.json
#   OneDrive             campaign-LAPTOP.json
#   Google Drive         campaign (1).json, campaign[Conflict].json
#   iCloud               campaign 2.json
#   Syncthing            campaign.sync-conflict-20260301-201500-ABCDEFG.json
_COPY_NAME = re.compile(r"campaign[^a-z].*\.json", re.IGNORECASE)
_ENTRIES_SHOWN = 30


class Version(NamedTuple):
    """campaign.json or a copy of it, with what the GM needs to tell it from the others."""

    path: Path
    data: bytes = b""
    campaign: Campaign | None = None  # None if it cannot be opened, and `trouble` says why
    entries: int = 0
    last_entries: tuple[Entry, ...] = ()  # newest first
    trouble: str = ""


def copies(folder: Path) -> list[Path]:
    """The conflicted copies in a campaign's folder. One that equals campaign.json is no conflict."""
    try:
        candidates = sorted(path for path in folder.iterdir() if _COPY_NAME.fullmatch(path.name) and path.is_file())
    except OSError:
        return []
    return [path for path in candidates if _is_another_version(path)]


def _is_another_version(path: Path) -> bool:
    """Whether a file is a campaign that differs from campaign.json. An unreadable file is assumed to be one."""
    try:
        data = _read(path)
    except Refusal:
        return True
    with suppress(Refusal):
        if data == _read(path.with_name(FILE)):
            return False
    # An exported scene may well be called "campaign scene.json", but only a campaign has a table called "meta".
    return "conflict" in path.name.lower() or re.search(rb'"meta"\s*:', data) is not None


def warning(folder: Path) -> str:
    """What a terminal should say of the folder's conflicted copies, or "" if it has none."""
    found = copies(folder)
    if not found:
        return ""
    return (
        f"Warning: {FILE} has a conflicted copy, which may hold other play: {listed([path.name for path in found])}. "
        f"This goes on with {FILE}. Open {folder} in the window to compare them and choose."
    )


def versions(folder: Path) -> list[Version]:
    """campaign.json, and then each of its conflicted copies."""
    return [_version(path) for path in (folder / FILE, *copies(folder))]


def _version(path: Path) -> Version:
    try:
        data = _read(path)
    except Refusal as refusal:
        return Version(path, trouble=str(refusal))
    try:
        state = document.decode(data).state
    except Refusal as refusal:
        return Version(path, data, trouble=f"This one {refusal}")
    log = chain(reversed(state.tail), OlderLog(path.parent).newest_first(state.segment))
    return Version(path, data, state.campaign, state.entries, tuple(islice(log, _ENTRIES_SHOWN)))


def choose(chosen: Version) -> None:
    """Make one version the campaign. The others become permanent backups first, and their log segments stay."""
    folder = chosen.path.parent
    with lock.taken(folder) as held:
        found = copies(folder)
        try:
            for path in (folder / FILE, *found):
                if path.exists() and (data := _read(path)) != chosen.data:
                    backups.keep_for_good(folder, data, "conflict")
            atomic.write(folder / FILE, chosen.data)
            for path in found:
                path.unlink()
        except OSError as error:
            raise Refusal(f"The choice could not be carried out: {error.strerror}. No copy was lost.") from None
    held.release()


def _read(path: Path) -> bytes:
    return atomic.read(path, limits.CAMPAIGN_MEGABYTES)
