"""Who speaks, navigates, heals and asks for the party, and whom each attacker aims at and with what.

Each role goes to the best character for it until the GM chooses another, who keeps it while able.
The features are imported on use, to keep them out of the window's first paint.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.log import Entry
from gmscreen.model.powers import Power
from gmscreen.table.selection import this_or_first

RoleName = Literal["speaker", "navigator", "healer", "asker"]


class PartyRoles:
    """The GM's choices of who does what. They are not saved, and are no steps of the game."""

    def __init__(self, newest_first: Callable[[], Iterable[Entry]] = tuple) -> None:
        self._newest_first = newest_first  # the log
        self._plain_attacks: dict[int, Power] | None = None  # None until they are first wanted
        self._chosen: dict[RoleName, int] = {}
        self._targets: dict[int, int] = {}  # by attacker
        self._speakers_in: Campaign | None = None
        self._speakers: list[Character] = []  # the best first

    def assign(self, role: RoleName, who: int) -> None:
        self._chosen[role] = who

    def aim(self, attacker: int, target: int) -> None:
        """Give an attacker a target, which is kept from turn to turn."""
        self._targets[attacker] = target

    def speaker(self, campaign: Campaign) -> Character | None:
        def best_skill(pc: Character) -> int:
            return max(campaign.modifier(pc, skill) for skill in campaign.rules.talk.skills)

        if self._speakers_in is not campaign:  # It is asked after every roll, and most rolls change nothing.
            self._speakers_in = campaign
            self._speakers = sorted(campaign.party, key=best_skill, reverse=True)
        return self._holder("speaker", self._speakers)

    def navigator(self, campaign: Campaign) -> Character | None:
        from gmscreen.features.travel.survival import navigators

        return self._holder("navigator", navigators(campaign))

    def healer(self, campaign: Campaign, skill: str) -> Character | None:
        from gmscreen.features.care.first_aid import healers

        return self._holder("healer", healers(campaign, skill))

    def physician(self, campaign: Campaign) -> Character | None:
        """Who treats an ailment, which takes training."""
        from gmscreen.features.care.first_aid import healers

        skill = campaign.rules.roles.medicine
        trained = [who for who in healers(campaign, skill) if campaign.rules.trained(who.sheet, skill)]
        return self._holder("healer", trained)

    def asker(self, campaign: Campaign, skill: str) -> Character | None:
        """Who asks the next set question with this skill. None if everyone has asked one."""
        return self._holder("asker", may_ask(campaign, skill))

    def target(self, campaign: Campaign, attacker: Character) -> Character | None:
        from gmscreen.features.fight.aiming import foes, is_onlooker

        chosen = self._targets.get(attacker.id)
        fair = [foe for foe in foes(campaign, attacker) if foe.id == chosen or not is_onlooker(campaign, attacker, foe)]
        return this_or_first(fair, chosen)

    def chosen_target(self, attacker: Character) -> int | None:
        return self._targets.get(attacker.id)

    def plain_attacks(self) -> dict[int, Power]:
        """The plain attack that each character last rolled."""
        from gmscreen.table.plain_attacks import last_plain_attacks

        if self._plain_attacks is None:
            self._plain_attacks = last_plain_attacks(self._newest_first())
        return self._plain_attacks

    def note_plain_attack(self, entry: Entry) -> None:
        """Keep the plain attack of a new entry, if it has one."""
        from gmscreen.table.plain_attacks import last_plain_attacks

        if self._plain_attacks is not None:
            self._plain_attacks.update(last_plain_attacks([entry]))

    def _holder(self, role: RoleName, best_first: Sequence[Character]) -> Character | None:
        return this_or_first(best_first, self._chosen.get(role))


def may_ask(campaign: Campaign, skill: str) -> list[Character]:
    """The PCs who still have their question with this skill, the best at it first."""
    spent = {asked.who for asked in campaign.scene.asked if asked.skill == skill}
    able = [pc for pc in campaign.party if pc.id not in spent]
    return sorted(able, key=lambda pc: campaign.modifier(pc, skill), reverse=True)
