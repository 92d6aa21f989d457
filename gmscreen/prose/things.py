"""Which checks of a room's text are the ones that find its hidden things, or disarm its traps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Concealed
from gmscreen.model.traps import finding_skills
from gmscreen.names import fold
from gmscreen.prose.checks import WrittenCheck

_LONGEST_BLOCK = 600  # letters from a thing's title to its checks


class Meant(NamedTuple):
    thing: Concealed
    disarms: bool


def things_meant(campaign: Campaign, text: str, checks: Sequence[WrittenCheck]) -> dict[int, Meant]:
    """The hidden thing that each check is about, by where the check starts.

    Its skill and DC are not enough, since a room may ask the same for something else.
    """
    meant: dict[int, Meant] = {}
    for thing in campaign.scene.concealed:
        ways = [(False, thing.dc, finding_skills(campaign, thing))]
        if thing.trap and thing.trap.disarm is not None:
            ways.append((True, thing.trap.disarm, (campaign.rules.roles.disarm,)))
        for disarms, dc, skills in ways:
            alike = [
                check
                for check in checks
                if check.dc == dc and any(campaign.skill_for(skill) in skills for skill in check.skills)
            ]
            for check in _beside_its_name(text, thing.name, alike):
                if check.start not in meant:
                    meant[check.start] = Meant(thing, disarms)
                    break
    return meant


def _beside_its_name(text: str, name: str, checks: Sequence[WrittenCheck]) -> Iterator[WrittenCheck]:
    """The checks near a thing's name: in its sentence, then its paragraph, then under a line that begins with it."""
    wanted = f" {fold(name)} "
    for ends in (".\n", "\n"):
        for check in checks:
            start = max(text.rfind(mark, 0, check.start) for mark in ends) + 1
            end = min((text + mark).find(mark, check.end) for mark in ends)
            if wanted in f" {fold(text[start:end])} ":
                yield check
    for check in checks:
        lines = text[max(0, check.start - _LONGEST_BLOCK) : check.start].split("\n")
        if any(f" {fold(line)} ".startswith(wanted) for line in lines):
            yield check
