"""Becoming hidden, and every way to lose it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Hiding
from gmscreen.model.status import hidden_from, hiding_state
from gmscreen.operations.plan import Attempt, Plan
from gmscreen.operations.planning import Planner, bare_check, characters, opposing
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.rules.check import WIN, Check, Modifier, Side
from gmscreen.rules.stealth import COVERS

STEALTH = "Stealth"


def _sneak(planner: Planner, hiders: Sequence[Character], stances: Iterable[str], rerolled: bool = False) -> Plan:
    """One roll for each hider, against every sense of every enemy that is still to be fooled."""
    campaign, rules = planner.campaign, planner.rules.stealth
    planner.no_target("the observers set the number to beat")
    if len({who.with_party for who in hiders}) > 1:
        raise Refusal("Friends and enemies hide from different eyes. Roll for one side at a time.")
    named = {(attempt.who.id, attempt.front): attempt for attempt in planner.opponents(STEALTH)}
    watchers = []
    for enemy in hidden_from(campaign, hiders[0]) if rerolled else campaign.enemies(hiders[0]):
        for sense in rules.senses(enemy.deaf, enemy.blind):
            unnamed = replace(opposing(campaign, enemy, sense, not rules.observers_roll), listed=rules.observers_roll)
            attempt = named.get((enemy.id, sense), unnamed)
            moment = (*attempt.check.moment, *rules.watching(enemy.distance, enemy.distracted))
            watchers.append(replace(attempt, check=replace(attempt.check, moment=moment)))
    order = {key: place for place, key in enumerate(named)}
    watchers.sort(key=lambda attempt: order.get((attempt.who.id, attempt.front), len(order)))
    for key in named.keys() - {(attempt.who.id, attempt.front) for attempt in watchers}:
        raise Refusal(f"{named[key].who.name} is not watching for {hiders[0].name} with {key[1]}.")
    extra = [
        Modifier(stance, rules.stances[stance])
        for stance in dict.fromkeys(names.pick(s, ((n, n) for n in rules.stances), "way to hide") for s in stances)
    ]
    facing = list(dict.fromkeys(attempt.front for attempt in watchers)) or ["", *rules.all_senses]
    advantage = rules.reroll().advantage if rerolled else 0
    rollers = [planner.attempt(who, STEALTH, None, extra, advantage, facing) for who in hiders]
    return planner.plan(rollers, watchers, contest=True)


def _kept(campaign: Campaign, result: Result) -> Hiding:
    sides = {sense: result.check.side(result.total, sense) for sense in campaign.rules.stealth.all_senses}
    return Hiding(result.total, sides)


def kept_side(campaign: Campaign, hider: Character, hiding: Hiding, sense: str) -> Side:
    return hiding.sides.get(sense) or bare_check(campaign, hider, STEALTH, sense).side(hiding.total, sense)


def _lose(campaign: Campaign, who: Character, to: Sequence[int] | None, *, at_once: bool) -> Character:
    """`to` is who notices; None is everyone."""
    rules, hiding = campaign.rules.stealth, who.hiding
    if hiding is None or (to is not None and not to):
        return who
    if not rules.per_enemy:
        to = None
    if rules.lingers and not at_once:
        everyone = to is None or (hiding.exposed and not hiding.exposed_to)
        exposed_to = () if everyone else tuple(dict.fromkeys((*hiding.exposed_to, *(to or ()))))
        return replace(who, hiding=replace(hiding, exposed=True, exposed_to=exposed_to))
    if to is not None:
        who = replace(who, hiding=replace(hiding, noticed=tuple(dict.fromkeys((*hiding.noticed, *to)))))
    return who if to is not None and hidden_from(campaign, who) else replace(who, hiding=None)


def _end_action(campaign: Campaign, who: Character) -> Character:
    hiding = who.hiding
    if not (hiding and hiding.exposed):
        return who
    who = replace(who, hiding=replace(hiding, exposed=False, exposed_to=()))
    return _lose(campaign, who, hiding.exposed_to or None, at_once=True)


def _told(campaign: Campaign, title: str, hiders: Iterable[Character], *more: str) -> Done:
    hiders = list(hiders)
    campaign, states = campaign.with_characters(*hiders), []
    for who in hiders:
        state = hiding_state(campaign, who)
        if who.hiding is None:
            states.append(f"{who.name} is visible")
        elif state == "exposed":
            states.append(f"{who.name} is exposed until the action ends")
        elif state == "hidden":
            states.append(f"{who.name} is hidden, Stealth {who.hiding.total}")
        else:
            states.append(f"{who.name} is hidden only from {names.listed(e.name for e in hidden_from(campaign, who))}")
    return done(campaign, "stealth", title, [*states, *more])


def _noticers(campaign: Campaign, results: Iterable[Result]) -> str:
    noticers = dict.fromkeys(campaign.cast[who].name for result in results for who in result.lost_to)
    return f"Noticed by {names.listed(noticers)}" if noticers else ""


class Hide(Rolling, frozen=True):
    who: tuple[int, ...]
    stances: tuple[str, ...] = ()

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        hiders, needed = characters(campaign, self.who), campaign.rules.stealth.cover_to_hide
        for who in hiders:
            if who.hiding and who.hiding.exposed:
                context.forbid(f"{who.name} broke hiding in this action, and cannot hide again until it ends.")
            if COVERS.index(who.cover) < COVERS.index(needed):
                context.forbid(f"{who.name} needs {needed} cover or concealment to hide, and has {who.cover}.")
        return _sneak(Planner(campaign, context, self.approach), hiders, self.stances)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        hiders = [
            _lose(campaign, replace(result.who, hiding=_kept(campaign, result)), result.lost_to, at_once=True)
            for result in results
        ]
        return _told(
            campaign, campaign.doing(hiders, "tries to hide", "try to hide"), hiders, _noticers(campaign, results)
        )


class Move(Rolling, frozen=True):
    who: int
    feet: int
    stances: tuple[str, ...] = ()

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("A move, in feet,", self.feet, 0, limits.AMOUNT)
        who, rules = campaign.character(self.who), campaign.rules.stealth
        planner = Planner(campaign, context, self.approach)
        far = self.feet > rules.free_move(who.sheet.speed // (2 if who.health.fatigue > 1 else 1))
        if not who.hiding or (who.hiding.exposed and not who.hiding.exposed_to) or not (far or self.stances):
            return planner.plan([], contest=True)
        return _sneak(planner, [who], self.stances or filter(None, [rules.reroll().stance]), rerolled=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        if results and who.hiding:
            kept = _kept(campaign, results[0])
            who = replace(who, hiding=replace(who.hiding, total=kept.total, sides=kept.sides))
            who = _lose(campaign, who, results[0].lost_to, at_once=False)
        doing = f"rerolls Stealth, {names.listed(self.stances)}" if self.stances else f"moves {self.feet} ft"
        return _told(campaign, f"{who.name} {doing}", [who], _noticers(campaign, results))


class Search(Rolling, frozen=True):
    """Each searcher rolls every sense she has, or just `sense`."""

    who: tuple[int, ...]
    hider: int
    sense: str = ""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        hider, rules = campaign.character(self.hider), campaign.rules.stealth
        planner = Planner(campaign, context, self.approach)
        planner.no_target("the hider's total is the number to beat")
        if hider.hiding is None:
            raise Refusal(f"{hider.name} is not hidden, so there is nothing to search for.")
        if self.approach.opponents:
            raise Refusal("A search is against the hider's kept total, and takes no other opponent.")
        rollers = []
        for who in characters(campaign, self.who):
            if who.with_party == hider.with_party and who.id != hider.id:
                context.forbid(f"{who.name} is on {hider.name}’s side.")
            senses = [sense for sense in rules.senses(who.deaf, who.blind) if self.sense in ("", sense)]
            watching = list(rules.watching(who.distance, who.distracted))
            rollers += [replace(planner.attempt(who, sense, None, watching), front=sense) for sense in senses]
        if not rollers:
            raise Refusal("The searcher has no sense to search with.")
        marks = []
        for sense in dict.fromkeys(attempt.front for attempt in rollers):
            side = kept_side(campaign, hider, hider.hiding, sense)
            check = Check(
                STEALTH, (Modifier("kept", side.modifier),), take=side.total - side.modifier, score=side.score
            )
            marks.append(Attempt(hider, check, front=sense, listed=False))
            rollers = [
                replace(a, check=replace(a.check, target=f"against Stealth {side.total}")) if a.front == sense else a
                for a in rollers
            ]
        return planner.plan(rollers, marks, contest=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        finders = [result.who.id for result in results if result.outcome == WIN]
        hider = _lose(campaign, campaign.cast[self.hider], finders, at_once=True)
        title = campaign.doing(characters(campaign, self.who), "searches", "search") + f" for {hider.name}"
        return _told(campaign, title, [hider])


class Cover(Request, frozen=True):
    who: tuple[int, ...]
    cover: Literal["none", "basic", "superior"]
    own_action: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = [replace(who, cover=self.cover) for who in characters(campaign, self.who)]
        if self.cover == "none":
            hiders = [_lose(campaign, who, None, at_once=not self.own_action) for who in hiders]
        cover = f"{self.cover.replace('none', 'no')} cover"
        return _told(campaign, campaign.doing(hiders, f"has {cover}", f"have {cover}"), hiders)


class Noise(Request, frozen=True):
    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = [
            _lose(campaign, who, [enemy.id for enemy in hidden_from(campaign, who) if not enemy.deaf], at_once=False)
            for who in characters(campaign, self.who)
        ]
        return _told(campaign, campaign.doing(hiders, "makes a noise", "make a noise"), hiders)


class Attack(Request, frozen=True):
    who: int
    keyword: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        who, rules = campaign.character(self.who), campaign.rules
        if self.keyword and not rules.stealth.lingers:
            context.forbid(f"{rules.title} has no Hidden keyword. To stay hidden, snipe.")
        edge = who.hiding is not None and "edge" in rules.options
        unaware = names.listed(enemy.name for enemy in hidden_from(campaign, who))
        said = f"The attack has Edge{f' against {unaware}' if unaware else ''}" if edge else ""
        who = _end_action(campaign, who) if self.keyword else replace(who, hiding=None)
        campaign, event = _told(
            campaign, f"{who.name} attacks" + " with the Hidden keyword" * self.keyword, [who], said
        )
        return Done(campaign, replace(event, edge=edge))


class EndAction(Request, frozen=True):
    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = [_end_action(campaign, who) for who in characters(campaign, self.who)]
        return _told(campaign, campaign.doing(hiders, "ends the action", "end the action"), hiders)


class Reveal(Request, frozen=True):
    """At once, to everyone or to one observer."""

    who: tuple[int, ...]
    to: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        to = None if self.to is None else [campaign.character(self.to).id]
        hiders = [_lose(campaign, who, to, at_once=True) for who in characters(campaign, self.who)]
        return _told(campaign, campaign.doing(hiders, "is revealed", "are revealed"), hiders)
