"""The name that a heading gives a room or a creature."""

import re

from gmscreen import limits, names
from gmscreen.importers.adventure.inline import unmarked

_EMOJI = re.compile("[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*")


def room_name(text: str) -> str:
    """A heading's words, without markup or emoji."""
    text = re.sub(r"\{#[\w-]+\}$", "", unmarked(text[: limits.NAME * 10]).strip())
    return names.one_line(_EMOJI.sub("", text)).rstrip(" #:.–—-")[: limits.NAME].strip()
