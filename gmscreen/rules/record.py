"""The base of every saved value, and the ranges that a value read from a file must be in."""

from typing import Annotated

import msgspec

from gmscreen import limits


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. Defaults are left out of saves, so changing one changes the campaign format."""


# What can be typed: a bonus, a score, a DC.
Small = Annotated[int, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
# What play adds up from such numbers: a total, a count of hours.
Sum = Annotated[int, msgspec.Meta(ge=-limits.SUM, le=limits.SUM)]
Count = Annotated[int, msgspec.Meta(ge=0, le=limits.SUM)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=limits.SUM)]
# Seconds since the campaign's first midnight.
Clock = Annotated[int, msgspec.Meta(ge=-limits.CLOCK, le=limits.CLOCK)]
Prose = Annotated[str, msgspec.Meta(max_length=limits.TEXT)]
