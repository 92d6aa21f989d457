"""Limits on input. Each is far above real use, so that a typing slip is refused and never hangs the app."""

from gmscreen.errors import Refusal

LINE = 4_000
NAME = 120
TEXT = 20_000
NUMBER = 999
AMOUNT = 100_000
SUM = 1_000_000_000
CLOCK = 10_000_000_000_000
REAL_TIME = 32_000_000_000  # seconds since 1970; Windows knows no date after the year 3000
CAST = 5_000
SCENES = 1_000
COPIES = 500
ROLLERS = 500
ADVANTAGE = 10
REPEATS = 100
SUCCESSES = 100
DICE = 100
SIDES = 1_000
TERMS = 20
EXTRA_DICE = 20
EXTRA_SIDES = 100
WAIT_SECONDS = 3_650 * 86_400
UNDO_STEPS = 1_000
REMOVED = 1_000
MAPS = 500
AREA_RECTANGLES = 100
STROKE_POINTS = 2_000

CAMPAIGN_MEGABYTES = 50
LIBRARY_MEGABYTES = 200
ARCHIVE_MEGABYTES = 500  # of an exported campaign and its log
ATTACHMENT_MEGABYTES = 20_000  # of the pictures and PDFs that are exported with it
SCENE_FILE_MEGABYTES = 1_000  # with its pictures and its PDF
BACKUP_MEGABYTES = 100

PICTURE_MEGABYTES = 100
PICTURE_MEGAPIXELS = 64  # Qt decodes no picture of more than 256 MiB
PICTURES = 500  # in a scene

IMPORT_MEGABYTES = 10
IMPORT_UNPACKED_MEGABYTES = 50
IMPORT_CELLS = 500_000
IMPORT_SKILLS = 500

BOOK_MEGABYTES = 1_000  # a PDF or a Word file
BOOK_PAGES = 2_000

PLAN_STEPS = 20
CHOICES = 6  # that a scene keeps
TYPED_CHOICES = 12

ODDS_ROLLERS = 30
ODDS_OPPONENTS = 100
ODDS_HELPERS = 12
ODDS_CHECKS = 600
ODDS_STEPS = 1_500_000
ODDS_CASES = 120_000
FIGHTERS = 60  # on both sides of a fight whose risk is asked
EXACT_HIT_POINTS = 1_000  # of a PC whose exact chance to drop is counted
EXACT_RISK_STEPS = 8_000_000_000  # for the whole party, which is a few seconds


def within(what: str, value: float, low: float, high: float) -> None:
    """Refuse a value outside `low` to `high`, inclusive. `what` starts the message, as in “The hour”."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def at_most(what: str, count: int, most: int) -> None:
    """Refuse a count above `most`. `what` is a plural noun, as in “scenes”."""
    if count > most:
        raise Refusal(f"The limit is {most:,} {what}, and this has {count:,}.")
