"""The numbers behind a check that every rule set has, as the campaign's house rules leave them."""

from collections.abc import Mapping

from gmscreen.rules.book import Book
from gmscreen.rules.record import Record


class Numbers(Record, frozen=True):
    scene_target: int  # the DC or level of a new scene
    condition: int  # what one circumstance is worth
    passive: int  # the die of a passive score
    edge_die: int
    take_20_time: int
    aid_dc: int
    aid_bonus: int
    most_helpers: int  # 0 is no cap
    most_failures: int  # in a challenge
    complexities: Mapping[str, int]  # the successes that a challenge of each complexity needs
    trap_successes: int
    trap_margin: int  # failing to disarm by this much springs it; with 0, too many failures do


def read_numbers(book: Book) -> Numbers:
    helpers_roll = "aid-dc" in book.names("check")
    return Numbers(
        scene_target=book.number("check", "scene-target"),
        condition=book.number("check", "condition"),
        passive=book.number("check", "passive"),
        edge_die=book.number("check", "edge-die"),
        take_20_time=book.number("check", "take-20-time"),
        aid_dc=book.number("check", "aid-dc") if helpers_roll else 0,
        aid_bonus=book.number("check", "aid-bonus") if helpers_roll else 0,
        most_helpers=book.number("check", "most-helpers"),
        most_failures=book.number("challenge", "failures"),
        trap_successes=book.number("trap", "successes"),
        trap_margin=book.number("trap", "margin"),
        complexities={level: book.number("complexity", level) for level in book.names("complexity")},
    )
