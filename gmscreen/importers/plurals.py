"""The name of one creature, from the name of several."""

import re

_IRREGULAR = {
    "bodies": "body",
    "children": "child",
    "cyclopes": "cyclops",
    "dwarves": "dwarf",
    "elves": "elf",
    "geese": "goose",
    "homunculi": "homunculus",
    "incubi": "incubus",
    "mice": "mouse",
    "octopuses": "octopus",
    "oxen": "ox",
    "pegasi": "pegasus",
    "succubi": "succubus",
    "thieves": "thief",
}
_UNCHANGED = re.compile(r"(?:ss|us|is|[’']s|\b(?:bones|cyclops|chaos|rhinoceros|specimen|omen))$")
_ENDINGS = (
    (r"(wol|el|dwar|cal)ves$", r"\1f"),
    (r"(zomb|pix|nix|faer|brown|kelp|valkyr|gen|selk)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(ss|sh|ch|x|hero)es$", r"\1"),
    (r"men$", "man"),
    (r"s$", ""),
)
# The word that takes the plural is the last, or the one before “of” or a comma.
_HEAD = re.compile(r"[^\W\d_][\w’']*(?= of |,| \(|$)")


def singular(name: str) -> str:
    """The singular of a name: “Dire Wolf” for “Dire Wolves”, and “Raven of doom” for “Ravens of doom”."""
    return _HEAD.sub(lambda head: _singular_word(head[0]), name, count=1)


def _singular_word(word: str) -> str:
    lower = word.lower()
    if _UNCHANGED.search(lower):
        return word
    one = _IRREGULAR.get(lower)
    for ending, replacement in _ENDINGS:
        if one is None and re.search(ending, lower):
            one = re.sub(ending, replacement, lower)
    if one is None:
        return word
    return one.upper() if word.isupper() else word[0] + one[1:]
