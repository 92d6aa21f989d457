"""An offer of a next step."""

from typing import NamedTuple

from gmscreen.engine.request import Request


class Offer(NamedTuple):
    """A request that rolls is set up for its dice, unless it is `at_once`. Any other is played at once."""

    text: str
    request: Request
    tip: str = ""
    at_once: bool = False
