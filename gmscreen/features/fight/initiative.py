"""Rolling initiative, to start a fight or to join one."""

import re
from collections.abc import Hashable, Iterable
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.measure import Measure, Settled
from gmscreen.engine.plan import Attempt, Plan, deal, with_extra_faces
from gmscreen.engine.request import Context, Done, characters
from gmscreen.engine.rolling import Rolling
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.fight.turns import with_fight
from gmscreen.features.fight.upkeep import start_turn
from gmscreen.features.scenes.places import send
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.fight import Surprised, TurnBegins
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.fight import Fight, Fighter
from gmscreen.model.hiding import advantage_from_hiding, is_known
from gmscreen.model.named import Named, all_named, named
from gmscreen.model.turns import bystanders, caught_unawares, could_come, fighters, the_fight, would_fight
from gmscreen.rules.check import Check, add_up
from gmscreen.rules.outcome import Outcome

INITIATIVE = "Initiative"
_ROLLED = Outcome("rolled", "Rolled", success=True)
_NUMBER = re.compile(r" \d+$")


class _Initiative(Rolling, frozen=True):
    who: tuple[int, ...] = ()  # with nobody named, all who could but friendly bystanders
    surprised: tuple[int, ...] | None = None  # None leaves it to who is hidden

    area: ClassVar[Area] = Area.FIGHT

    def entering(self, campaign: Campaign) -> list[Character]:
        """Those who come into the fight by this roll."""
        raise NotImplementedError

    def surprised_ids(self, campaign: Campaign) -> frozenset[int]:
        return frozenset(self.surprised or ())

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(group[0].who.id for group in self.groups(campaign))

    def groups(self, campaign: Campaign) -> list[list[Attempt]]:
        """Those who share one roll: Guard, Guard 2 and Guard 3 unless their dice differ, but never two PCs."""
        surprised = self.surprised_ids(campaign)
        groups: dict[Hashable, list[Attempt]] = {}
        for who in self.entering(campaign):
            check = self._check(campaign, who, who.id in surprised)
            key = who.id if who.pc else (_NUMBER.sub("", who.name), check.advantage, check.extras)
            groups.setdefault(key, []).append(Attempt(who, check))
        return list(groups.values())

    def _check(self, campaign: Campaign, who: Character, is_surprised: bool) -> Check:
        rules = campaign.rules
        sources = [self.approach.advantage, *campaign.advantage_sources(who, INITIATIVE)]
        sources += advantage_from_hiding(campaign, who, INITIATIVE)
        if is_surprised and not rules.has_surprise_round:
            sources.append(-1)
        return Check(
            INITIATIVE,
            rules.initiative(who.sheet),
            (*campaign.in_force(who, INITIATIVE), *self.approach.circumstances),
            floor=_ROLLED,
            advantage=rules.advantage(sources),
            extras=(*campaign.effect_dice(who, INITIATIVE), *self.approach.extras),
        )

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        groups = self.groups(campaign)
        if not groups:
            raise Refusal("There is nobody here to roll initiative.")
        first_of = {attempt.who.id: group[0].who.id for group in groups for attempt in group}
        given = {first_of.get(who, who): own for who, own in self.approach.named.items()}
        if any(given[first_of.get(who, who)] != own for who, own in self.approach.named.items()):
            raise Refusal("Numbered copies share one initiative, so give them one die.")
        attempts = with_extra_faces([group[0] for group in groups], self.approach.extra_faces)
        return Plan(deal(attempts, self.approach.given, given), secret=bool(self.approach.secret))

    def _fighters(self, campaign: Campaign, results: tuple[Result, ...]) -> list[Fighter]:
        """Everyone's place. A copy has the shared die and its own modifier."""
        surprised = self.surprised_ids(campaign)
        entered = []
        for group, result in zip(self.groups(campaign), results, strict=True):
            for attempt in group:
                total = result.total - group[0].check.modifier + attempt.check.modifier
                who = attempt.who.id
                entered.append(Fighter(who, total, add_up(attempt.check.sheet), who in surprised))
        return entered

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Settled(INITIATIVE, (_ROLLED,), _ROLLED, "")


def rank(campaign: Campaign, fighter: Fighter) -> tuple[int, int, bool]:
    """The sort key of the turn order: initiative, then its modifier, then PCs first."""
    who = campaign.cast.get(fighter.who)
    return -fighter.initiative, -fighter.modifier, not (who and who.pc)


def _as_known(campaign: Campaign, order: Iterable[Fighter]) -> tuple[Named, ...]:
    """The fighters for the log. One in hiding is logged as unseen, and so stays out of the players' recap."""
    those = (campaign.cast[each.who] for each in order)
    return tuple(Named(who.id, who.name, unseen=not is_known(campaign, who)) for who in those)


class StartFight(_Initiative, frozen=True):
    """Start a fight. Unless the GM names the surprised, they are those from whom every enemy is hidden."""

    def surprised_ids(self, campaign: Campaign) -> frozenset[int]:
        if self.surprised is None:
            return frozenset(who.id for who in caught_unawares(campaign))
        return frozenset(self.surprised)

    def entering(self, campaign: Campaign) -> list[Character]:
        if campaign.scene.fight:
            raise Refusal("There is a fight here already. End it first, or have someone join it.")
        if self.who:
            return [who for who in would_fight(campaign) if who.id in self.who]
        left_out = bystanders(campaign) - {*self.approach.named, *(self.surprised or ())}
        return [who for who in would_fight(campaign) if who.id not in left_out]

    def title(self, campaign: Campaign, times: int) -> str:
        return INITIATIVE

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        seats = {who.id: place for place, who in enumerate(campaign.present)}
        order = sorted(self._fighters(campaign, results), key=lambda each: (rank(campaign, each), seats[each.who]))
        surprised = [campaign.cast[each.who] for each in order if each.surprised]
        has_surprise_round = campaign.rules.has_surprise_round and 0 < len(surprised) < len(order)
        round_number = 0 if has_surprise_round else 1
        first = next(each.who for each in order if round_number or not each.surprised)
        changes: list[Change] = [TurnBegins(named(campaign.cast[first]), round_number)]
        if surprised:
            changes.append(Surprised(all_named(surprised)))
        campaign = with_fight(campaign.off_the_road(), Fight(tuple(order), round_number, first))
        campaign, begun = start_turn(campaign, first, context)
        changes += begun
        return Done(campaign, Event(Action.START_FIGHT, _as_known(campaign, order), changes=tuple(changes)))


class JoinFight(_Initiative, frozen=True):
    """Add characters to the fight. A PC who is in another scene comes here for it."""

    def entering(self, campaign: Campaign) -> list[Character]:
        fight = the_fight(campaign)
        fighting = {fighter.who for fighter in fighters(campaign)}
        outside = [who for who in (*campaign.present, *could_come(campaign)) if who.id not in fighting]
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
        campaign = with_fight(campaign, _joined(campaign, fight, newcomers))
        return Done(campaign, Event(Action.JOIN_FIGHT, _as_known(campaign, newcomers), changes=tuple(changes)))


def _joined(campaign: Campaign, fight: Fight, newcomers: list[Fighter]) -> Fight:
    """The fight with newcomers in their places. One whose place has gone by in this round waits for the next."""
    ids = {newcomer.who for newcomer in newcomers}
    order = [each for each in fight.order if each.who not in ids]  # One who comes back gives up her old place.
    for newcomer in newcomers:
        slower = (place for place, each in enumerate(order) if rank(campaign, each) > rank(campaign, newcomer))
        order.insert(next(slower, len(order)), newcomer)
    gone_by = replace(fight, order=tuple(order), begun=None).had_turn & ids
    return fight.with_order(order, fight.had_turn | gone_by)
