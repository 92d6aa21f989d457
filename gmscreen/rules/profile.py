"""What a rule set says of itself in `assets/rules/NAME-profile.toml`. Unlike its tables, none of it is a house rule."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Literal

import msgspec

from gmscreen import limits
from gmscreen.folders import ASSETS
from gmscreen.rules.record import Record


class Roles(Record, frozen=True):
    """The skill that does each job. It is empty where the rule set has no such job."""

    passives: tuple[str, ...]  # those that the cast list shows; the first notices hidden things
    stealth: str
    survival: str
    insight: str
    lock: str
    pickpocket: str
    find_traps: tuple[str, ...]
    disarm: str
    first_aid: str
    endurance: str = ""
    medicine: str = ""
    repair: str = ""
    magic: str = ""


class ProfileField(Record, frozen=True):
    """Something that the rule set tracks for each character, on the sheet or in its health."""

    label: str
    part: Literal["sheet", "health"]
    kind: Literal["number", "penalty", "switch", "word"] = "number"  # a penalty is kept without its minus
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    optional: bool = False  # unset is not the same as 0
    on_sheet: bool = True  # whether the sheet has a box for it


class Profile(Record, frozen=True):
    abilities: Mapping[str, tuple[str, str]]  # each one's name and short name
    roles: Roles
    fields: Mapping[str, ProfileField]
    lacks: Mapping[str, str] = {}  # for a procedure that it does not have, what to tell the GM
    lesser_actions: str = "Bonus actions"  # a stat block's heading for the powers that take less than an action


@cache
def profile(rule_set: str) -> Profile:
    text = (ASSETS / "rules" / f"{rule_set}-profile.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Profile)
