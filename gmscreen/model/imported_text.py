"""Telling a text that an import wrote from one that the GM has edited since."""

from zlib import crc32

from gmscreen.model.scene import Scene


def fingerprint(kind: str, text: str) -> int:
    """Short, so that a campaign need not hold each text twice. Spacing makes no difference to it."""
    return crc32(" ".join((kind, *text.split())).encode("utf-8", "replace"))


def is_as_imported(scene: Scene, kind: str, text: str) -> bool:
    return fingerprint(kind, text) in scene.imported_texts
