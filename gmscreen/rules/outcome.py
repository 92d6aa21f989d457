"""How a roll can come out. Each rule set declares its own outcomes; these are the ones that all of them use."""

from typing import Literal

from gmscreen.rules.record import Record

# The colour of an outcome, for whoever rolls, from the worst to the best. A bare number is neutral.
Tone = Literal["failure", "weak", "moderate", "strong", "extraordinary", "neutral"]


class Outcome(Record, frozen=True, cache_hash=True):
    """`key` names it in rule tables and in JSON, and `label` is what people read."""

    key: str
    label: str
    success: bool = False
    tone: Tone = "neutral"


FAILURE = Outcome("failure", "Failure", success=False, tone="failure")
SUCCESS = Outcome("success", "Success", success=True, tone="strong")
LOSE = Outcome("lose", "Outdone", success=False, tone="failure")
WIN = Outcome("win", "Ahead", success=True, tone="strong")
