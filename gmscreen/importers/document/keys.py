"""The key at the start of a room's heading, such as “2a.”, “B)” or “Area 7”."""

import re

_CODE = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[A-Za-z]?"
_WORDED = rf"(?i:room|area|scene|location|encounter|hex|zone|chamber|beat)s? ?#?(?:{_CODE}|[A-Z]|[IVX]{{1,5}})\b"
_KEY = rf"(?:{_WORDED}|#?{_CODE}(?:(?:,? ?(?:&|and) |, ?){_CODE}){{0,9}}(?![\w%+'’])|(?:[A-Z]|[IVX]{{1,5}})(?=[.):]))"
_MEASURE = r"(?i:ft|feet|foot|gp|sp|cp|pp|xp|hp|miles?|hours?|minutes?|rounds?|days?|[ap]m|or)\b"
_KEYED = re.compile(
    rf"(?!\d*[dD]\d+(?![.:]|[a-z][.:]))(?!DC|CR|EL|AC|HP|XP){_KEY}(?:$|[.):](?!\d)| ?[–—]| -| (?!{_MEASURE})[^a-z])"
)
WORDED_KEY = re.compile(_WORDED)
KEY_AND_NAME = re.compile(rf"(?P<key>{_KEY})(?P<mark>[.):]| ?[–—-])? *(?P<name>.*)")
_SMALL_WORDS = ("with", "from", "under")


def has_key(name: str) -> bool:
    return _KEYED.match(name) is not None


def is_title_case(text: str) -> bool:
    """Whether a text is a few words, capitalised as a title's are."""
    words = text[:200].split()
    if len(words) > 8 or text[:1].islower():
        return False
    return all(not word[0].islower() or word in _SMALL_WORDS or len(word) <= 3 for word in words)
