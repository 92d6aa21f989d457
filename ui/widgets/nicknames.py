"""Names short enough for a whole party to fit on a line."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from gmscreen.model.character import Character

from .text import short

_TITLES = frozenset(
    """the old young big little sir dame lord lady master mistress brother sister father mother captain sergeant
    commander king queen prince princess baron count duke elder steward reeve widow dr mr mrs
    high grand inquisitor grandmother grandfather""".split()  # noqa: SIM905
)
_JOINING = frozenset(("the", "of", "with", "in"))
_SHORT_ENOUGH = 9
_LONGEST = 14


def nicknames(names: Iterable[str]) -> dict[str, str]:
    """One for each name, natural and distinct: Anselm for Brother Anselm, Guard 1 for Cult guard 1."""
    choices = {name: _choices(name) for name in names}
    chosen = {name: own.pop(0) for name, own in choices.items()}
    while shared := [nickname for nickname, uses in Counter(chosen.values()).items() if uses > 1]:
        longer = {name: choices[name].pop(0) for name in chosen if chosen[name] in shared and choices[name]}
        if not longer:
            break
        chosen.update(longer)
    return chosen


def nicknames_of(characters: Iterable[Character]) -> dict[int, str]:
    by_id = {who.id: who.name for who in characters}
    short_names = nicknames(by_id.values())
    return {who: short_names[name] for who, name in by_id.items()}


def shortened(text: str, short_names: Mapping[str, str]) -> str:
    """The text, with a nickname for each whole name."""
    for name in sorted(short_names, key=len, reverse=True):
        if short_names[name] != name and name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", short_names[name].replace("\\", r"\\"), text)
    return text


def _choices(name: str) -> list[str]:
    """From the shortest to the whole name."""
    if len(name) <= _SHORT_ENOUGH:
        return [name]
    words = name.split()
    if len(words) > 1 and words[-1].isdigit():
        # What numbered copies are is their last word, as in Cult guard 2, or the one before “of”.
        noun = words[words.index("of") - 1] if "of" in words[1:] and words[0] != "of" else words[-2]
        kind = f"{noun[:1].upper()}{noun[1:]} {words[-1]}"
        return [short(kind, _LONGEST), f"{words[0][:4]}. {kind.lower()}", name]
    own = [word.strip(",") for word in words if word.lower().strip(".,") not in _TITLES] or words
    first = short(own[0], _LONGEST)
    if (
        len(own) > 1
        and own[-1].islower()
        and own[-1].isalpha()
        and not _JOINING.intersection(words)
        and "," not in name
    ):
        # A description and not a name, such as Smoldering skeleton, ends in what it is.
        kind = short(own[-1].capitalize(), _LONGEST)
        return [kind, f"{words[0][:4]}. {kind.lower()}", name]
    if len(own) > 1:
        return [first, f"{first} {own[-1][:1]}.", f"{first} {own[-1]}", name]
    return [first, name]
