"""The words of a room's text that asked for a check, which say what it was for."""

import re
from textwrap import shorten

from gmscreen.model.scene import Scene
from gmscreen.prose.checks import find_checks
from gmscreen.prose.formatted import formatted
from gmscreen.prose.keys import keys_of

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n")
_LONGEST = 260


def passages(scene: Scene) -> dict[str, str]:
    """The sentence around each check in a scene's text, by the check's key."""
    text = formatted(scene.read_aloud, scene.notes).text
    checks = list(find_checks(text))
    breaks = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    found = {}
    for check, key in zip(checks, keys_of(text, checks, scene.tried), strict=True):
        start = max(place for place in breaks if place <= check.start)
        end, *later = (place for place in breaks if place >= check.end)
        # What the check finds is often in the next sentence.
        if later and text[end - 1] != "\n" and later[0] - start <= _LONGEST:
            end = later[0]
        lead = ""
        if check.end - start > _LONGEST:
            start = text.rfind(" ", 0, max(0, check.start - _LONGEST // 3)) + 1
            lead = "…"
        found[key] = lead + shorten(text[start:end], _LONGEST, placeholder="…")
    return found
