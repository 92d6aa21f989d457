"""Reading one kind of request back from the log, without loading the whole catalogue."""

from contextlib import suppress
from typing import TypeVar

import msgspec

from gmscreen.engine.request import Request
from gmscreen.model.log import Entry

Wanted = TypeVar("Wanted", bound=Request)


def request_in(entry: Entry, kind: type[Wanted]) -> Wanted | None:
    """An entry's request, if it is of this kind and can still be read."""
    request = entry.step.request if entry.step else None
    if request and request.get("do") == kind.__name__:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(request, kind, str_keys=True)
    return None
