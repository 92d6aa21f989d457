"""How a scene is named in a list."""

import re

# “12. Stone Forest”, “A3: Well”, “B-2 Crypt”, “Area 4”.
_KEY = re.compile(r"(?:(?:area|room|location|encounter|scene) +)?[a-z]{0,2}[-.]?\d{1,3}[a-z]?\b|[a-z][.):] ", re.I)


def has_key(name: str) -> bool:
    """Whether a room's name starts with its own number or letter on the map."""
    return _KEY.match(name) is not None


def in_order(number: int, name: str) -> str:
    """“3 · The ford”. A room with its own key needs no second number."""
    if has_key(name):
        return name
    return f"{number} · {name}"
