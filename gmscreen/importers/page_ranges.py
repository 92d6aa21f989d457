"""The pages that the GM wants of a PDF, written as in a print dialog: 3-10,14."""

import re
from collections.abc import Iterable
from itertools import groupby

from gmscreen import limits
from gmscreen.errors import Refusal

_RANGE = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6}))?")


def read_pages(text: str) -> list[int]:
    """The page numbers in order, each once."""
    pages: set[int] = set()
    for part in re.sub(r"\s*[-\N{EN DASH}]\s*", "-", text).replace(",", " ").split() or [text]:
        found = _RANGE.fullmatch(part)
        if not found:
            raise Refusal(f"“{part}” is not a page or a range of pages. Write them as 3-10,14.")
        first = int(found[1])
        last = int(found[2] or first)
        if first > last:
            raise Refusal(f"The pages “{part}” run backwards. Write them as {last}-{first}.")
        if first < 1 or last > limits.BOOK_PAGES:
            raise Refusal(f"Pages count from 1 to at most {limits.BOOK_PAGES:,}, so “{part}” cannot be read.")
        pages.update(range(first, last + 1))
    return sorted(pages)


def written_pages(pages: Iterable[int]) -> str:
    """Page numbers that are in order, as `read_pages` takes them."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
