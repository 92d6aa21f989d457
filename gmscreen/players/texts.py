"""Taking the GM's comments out of names, facts and other short texts. Passages lose theirs in `prose.formatted`."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmscreen.prose.comments import without_comments

P = ParamSpec("P")
T = TypeVar("T")
_FIGURE = r"(?:\d[\d,]{0,8} ?XP|(?:XP|EL|CR):? ?\d[\d,/]{0,8})"
_RATING = re.compile(rf" ?[(\[]{_FIGURE}(?:[,;] {_FIGURE})?[)\]]|(?:,| [–—-]) {_FIGURE}$", re.IGNORECASE)


@lru_cache(maxsize=8_192)
def public_text(text: str) -> str:
    """A text as if its comments had never been written."""
    public = without_comments(text, is_passage=True)
    return text if public == text else public.strip()


def public_place(name: str) -> str:
    """A room's name without its comments, or the rating that an adventure prints beside it, such as “(400 XP)”."""
    return _RATING.sub("", public_text(name)).strip()


def comments_removed(make: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function that makes something for the players, so that no text in its result has a comment."""

    @wraps(make)
    def make_public(*args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, _public(make(*args, **kwargs)))

    return make_public


def _public(part: Any) -> Any:
    """A copy of a record, or of any part of one, with each of its texts made public."""
    if type(part) is str:
        return public_text(part)
    if isinstance(part, Struct):
        return replace(part, **{name: _public(value) for name, value in asdict(part).items()})
    if type(part) in (tuple, list):
        return type(part)(map(_public, part))
    return part
