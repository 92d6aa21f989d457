"""Pictures and printed pages. The records only name the files, which are kept beside the campaign."""

from typing import Annotated

import msgspec

from gmscreen.rules.record import Count, Prose, Record

# A file's SHA-256 and its kind. Nothing else passes, so a name from a campaign cannot lead out of its folder.
FileName = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\.(png|jpg|webp|pdf)\Z")]


class Picture(Record, frozen=True):
    file: FileName
    width: Count
    height: Count
    caption: Prose = ""  # for the GM alone


class PrintedPage(Record, frozen=True):
    """The page of a PDF on which a room begins."""

    file: FileName
    number: Count  # from 1, as a PDF viewer counts
