"""Starting a fight, and joining one (F1, F2)."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.engine.measure import Measure, Settled
from gmscreen.engine.plan import Attempt, Plan, deal
from gmscreen.engine.request import Context, Done, characters
from gmscreen.engine.rolling import Rolling
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.fight.turns import with_fight
from gmscreen.features.scenes.places import send
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Warned
from gmscreen.model.changes.fight import Surprised, TurnBegins
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.fight import Fight, Fighter
from gmscreen.model.hiding import hidden_leanings, is_known
from gmscreen.model.named import Named, all_named, named
from gmscreen.model.turns import caught_unawares, could_come, gets_a_turn, the_fight, would_fight
from gmscreen.names import listed
from gmscreen.rules.check import Check, add_up
from gmscreen.rules.outcome import Outcome

INITIATIVE = "Initiative"
_ROLLED = Outcome("rolled", "Rolled", success=True)
_NUMBER = re.compile(r" \d+$")


def _bands(fighters: Iterable[Character]) -> list[list[Character]]:
    """Those who share one roll: Guard 1 and Guard 2, but never two PCs."""
    bands: dict[str | int, list[Character]] = {}
    for who in fighters:
        is_copy = not who.pc and _NUMBER.search(who.name)
        bands.setdefault(_NUMBER.sub("", who.name) if is_copy else who.id, []).append(who)
    return list(bands.values())


class _Initiative(Rolling, frozen=True):
    who: tuple[int, ...] = ()  # with nobody named, all who could
    surprised: tuple[int, ...] = ()
    hiding_counts: bool = False  # Like surprise it is only proposed, since it changes how many faces a line needs.

    def entering(self, campaign: Campaign) -> list[Character]:
        raise NotImplementedError

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(band[0].id for band in _bands(self.entering(campaign)))

    def _check(self, campaign: Campaign, who: Character) -> Check:
        rules = campaign.rules
        is_slow = who.id in self.surprised and not rules.has_surprise_round
        situation = (*campaign.in_force(who, INITIATIVE), *self.approach.circumstances)
        leanings = campaign.leanings(who, INITIATIVE)
        if self.hiding_counts:
            leanings += hidden_leanings(campaign, who, INITIATIVE)
        advantage = rules.advantage((self.approach.advantage, -is_slow, *leanings))
        return Check(
            INITIATIVE,
            rules.initiative(who.sheet),
            situation,
            floor=_ROLLED,
            advantage=advantage,
            extras=self.approach.extras,
        )

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        bands = _bands(self.entering(campaign))
        if not bands:
            raise Refusal("There is nobody here to roll initiative.")
        first_of = {who.id: band[0].id for band in bands for who in band}
        given = {first_of.get(who, who): own for who, own in self.approach.named.items()}
        if any(given[first_of.get(who, who)] != own for who, own in self.approach.named.items()):
            raise Refusal("Numbered copies share one initiative, so give them one die.")
        attempts = [Attempt(band[0], self._check(campaign, band[0])) for band in bands]
        return Plan(deal(attempts, self.approach.given, given), secret=bool(self.approach.secret))

    def _fighters(self, campaign: Campaign, results: tuple[Result, ...]) -> list[Fighter]:
        """A copy has the shared die and her own modifier."""
        fighters = []
        for band, result in zip(_bands(self.entering(campaign)), results, strict=True):
            for who in band:
                modifier = add_up(campaign.rules.initiative(who.sheet))
                total = result.total - add_up(result.check.sheet) + modifier
                fighters.append(Fighter(who.id, total, modifier, who.id in self.surprised))
        return fighters

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Settled(INITIATIVE, (_ROLLED,), _ROLLED, "")


def _rank(campaign: Campaign, fighter: Fighter) -> tuple[int, int, bool]:
    """The lowest acts first."""
    who = campaign.cast.get(fighter.who)
    return -fighter.initiative, -fighter.modifier, not (who and who.pc)


def _as_known(campaign: Campaign, fighters: Iterable[Fighter]) -> tuple[Named, ...]:
    """One who lies in hiding is logged as unseen, which keeps her out of the players' recap."""
    those = (campaign.cast[each.who] for each in fighters)
    return tuple(Named(who.id, who.name, unseen=not is_known(campaign, who)) for who in those)


class StartFight(_Initiative, frozen=True):
    def entering(self, campaign: Campaign) -> list[Character]:
        if campaign.scene.fight:
            raise Refusal("There is a fight here already. End it first, or have someone join it.")
        return [who for who in would_fight(campaign) if not self.who or who.id in self.who]

    def title(self, campaign: Campaign, times: int) -> str:
        return INITIATIVE

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        seats = {who.id: place for place, who in enumerate(campaign.present)}
        order = sorted(self._fighters(campaign, results), key=lambda each: (_rank(campaign, each), seats[each.who]))
        surprised = [campaign.cast[each.who] for each in order if each.surprised]
        has_surprise_round = campaign.rules.has_surprise_round and 0 < len(surprised) < len(order)
        round_number = 0 if has_surprise_round else 1
        first = next(each.who for each in order if gets_a_turn(campaign, each, round_number))
        changes: list[Change] = [TurnBegins(named(campaign.cast[first]), round_number)]
        if surprised:
            changes.append(Surprised(all_named(surprised)))
        elif unaware := caught_unawares(campaign):
            changes.append(Warned(f"{listed(who.name for who in unaware)} saw no enemy, and could be surprised"))
        campaign = with_fight(campaign, Fight(tuple(order), round_number, first))
        fighters = _as_known(campaign, order)
        return Done(campaign, Event(Action.START_FIGHT, fighters, changes=tuple(changes)))


class JoinFight(_Initiative, frozen=True):
    from_elsewhere: bool = False  # PCs who are in other scenes come here for it.

    def entering(self, campaign: Campaign) -> list[Character]:
        fight = the_fight(campaign)
        outside = [who for who in campaign.present if not fight.fighter(who.id)]
        if self.from_elsewhere:
            outside += could_come(campaign)
        for who in characters(campaign, self.who):
            if who not in outside:
                raise Refusal(f"{who.name} is {'in the fight already' if fight.fighter(who.id) else 'not here'}.")
        return [who for who in outside if who.id in self.who]

    def title(self, campaign: Campaign, times: int) -> str:
        return f"{INITIATIVE} for {campaign.called(self.entering(campaign))}"

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        fight = the_fight(campaign)
        newcomers = self._fighters(campaign, results)
        changes: list[Change] = []
        if coming := [who for who in self.entering(campaign) if who.id in campaign.elsewhere]:
            campaign, changes = send(campaign, coming, campaign.live)
        # One who left this fight for another scene still has her old place in it.
        order = [each for each in fight.order if each.who not in self.who]
        for newcomer in newcomers:
            slower = (place for place, each in enumerate(order) if _rank(campaign, each) > _rank(campaign, newcomer))
            order.insert(next(slower, len(order)), newcomer)
        campaign = with_fight(campaign, replace(fight, order=tuple(order)))
        return Done(campaign, Event(Action.JOIN_FIGHT, _as_known(campaign, newcomers), changes=tuple(changes)))
