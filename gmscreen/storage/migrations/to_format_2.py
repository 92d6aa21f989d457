"""From format 1 to format 2. Each function owns the value that it is given, and may change it in place."""

from typing import Any

Json = dict[str, Any]


def campaign_tables(tables: Json) -> Json:
    """The tables of a campaign.json, a backup or an export. Each entry of the "log" table goes through `entry` next."""
    meta = tables["meta"]["1"]
    meta["format"] = 2
    # Format 1 counted its log segments, and named each by its place in the count.
    segments = meta.pop("segments")
    if segments != 0:
        meta["segment"] = f"{segments:06}.json"
    tables["history"] = {"1": {}}
    return tables


def entry(entry: Json) -> Json:
    """One log entry. Old segments are never rewritten, so their entries come through here at each reading."""
    return entry


def scene_file(file: Json) -> Json:
    """An exported scene, with its NPCs."""
    file["format"] = 2
    return file
