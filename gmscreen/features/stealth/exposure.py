"""Every way to lose hiding without a roll: cover, noise, an attack, or the GM's word."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.stealth import AttackEdge, HidingNow
from gmscreen.model.character import Character
from gmscreen.model.hiding import action_ended, actions_ended, endings_told, hidden_from, hiding_state
from gmscreen.model.named import all_named, named
from gmscreen.rules.stealth import CoverLevel, Hiding, Sensed


def with_hiding(campaign: Campaign, who: Character, hiding: Hiding | None) -> Campaign:
    return campaign.with_position(who, replace(campaign.position(who), hiding=hiding))


def out_of_hiding(who: Character) -> Said:
    return Said(f"{who.name} is no longer hidden.")


def with_sensed(campaign: Campaign, who: Character, sensed: Iterable[Sensed]) -> Campaign:
    """Keeps which senses noticed her, where the rules tell sight from hearing."""
    hiding = campaign.position(who).hiding
    if hiding is None or not campaign.rules.stealth.hearing:
        return campaign
    return with_hiding(campaign, who, replace(hiding, sensed=tuple(dict.fromkeys((*hiding.sensed, *sensed)))))


def _enemy_ids(campaign: Campaign, who: Character) -> list[int]:
    return [enemy.id for enemy in campaign.enemies(who)]


def noticed(campaign: Campaign, who: Character, noticers: Sequence[int] | None) -> Campaign:
    """She is noticed at once by these or, with None, by everyone."""
    hiding = campaign.position(who).hiding
    if hiding is None or (noticers is not None and not noticers):
        return campaign
    return with_hiding(campaign, who, campaign.rules.stealth.noticed(hiding, noticers, _enemy_ids(campaign, who)))


def given_away(campaign: Campaign, who: Character, noticers: Sequence[int] | None) -> Campaign:
    """Her own action gives her away to these or, with None, to everyone."""
    hiding = campaign.position(who).hiding
    if hiding is None or (noticers is not None and not noticers):
        return campaign
    return with_hiding(campaign, who, campaign.rules.stealth.broken(hiding, noticers, _enemy_ids(campaign, who)))


def others_done(campaign: Campaign, acting: Sequence[int]) -> Changed:
    """These characters act, which ends the action of any other hider who is exposed."""
    after = actions_ended(campaign, but=acting)
    return Changed(after, endings_told(campaign, after))


def stirred(campaign: Campaign, who: Character) -> Campaign:
    """She no longer keeps still."""
    hiding = campaign.position(who).hiding
    if hiding is None or not hiding.still:
        return campaign
    return with_hiding(campaign, who, replace(hiding, still=False))


def hiding_told(
    campaign: Campaign,
    action: Action,
    hiders: Sequence[Character],
    more: Iterable[Change] = (),
    subject: str = "",
    detail: str = "",
) -> Done:
    """The end of a step that tells how these hiders now stand."""
    changes: list[Change] = []
    for who in hiders:
        hiding = campaign.position(who).hiding
        state = hiding_state(campaign, who)
        fooled = all_named(hidden_from(campaign, who)) if state == "partly hidden" else ()
        changes.append(HidingNow(named(who), state, hiding.total if hiding else None, fooled))
    party = campaign.is_the_party(hiders)
    return done(campaign, action, hiders, subject=subject, detail=detail, changes=[*changes, *more], party=party)


class Cover(Request, frozen=True):
    who: tuple[int, ...]
    cover: CoverLevel
    own_action: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        lose = given_away if self.own_action else noticed
        for who in hiders:
            campaign = campaign.with_position(who, replace(campaign.position(who), cover=self.cover))
            if self.cover == "none":
                campaign = lose(campaign, who, None)
        return hiding_told(campaign, Action.COVER, hiders, subject="no" if self.cover == "none" else self.cover)


class Noise(Request, frozen=True):
    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        campaign, ended = others_done(campaign, self.who)
        for who in hiders:
            campaign = stirred(campaign, who)
            hearers = [enemy.id for enemy in hidden_from(campaign, who) if not campaign.is_deaf(enemy)]
            campaign = given_away(campaign, who, hearers)
            campaign = with_sensed(campaign, who, (Sensed(each, campaign.rules.stealth.hearing) for each in hearers))
        return hiding_told(campaign, Action.NOISE, hiders, ended)


class AttackFromHiding(Request, frozen=True):
    who: int
    keyword: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        rules = campaign.rules
        if self.keyword and not rules.stealth.has_hidden_keyword:
            context.forbid(f"{rules.title} has no Hidden keyword. To stay hidden, snipe.")
        campaign, ended = others_done(campaign, [who.id])
        edge = AttackEdge(False)
        if campaign.position(who).hiding and "edge" in rules.options:
            edge = AttackEdge(True, all_named(hidden_from(campaign, who)))
        if self.keyword:
            return hiding_told(action_ended(campaign, who), Action.ATTACK_WITH_KEYWORD, [who], [edge, *ended])
        return hiding_told(with_hiding(campaign, who, None), Action.ATTACK, [who], [edge, *ended])


class EndAction(Request, frozen=True):
    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        for who in hiders:
            campaign = action_ended(campaign, who)
        return hiding_told(campaign, Action.END_ACTION, hiders)


class Reveal(Request, frozen=True):
    """At once, to everyone or to one observer."""

    who: tuple[int, ...]
    to: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        noticers = None if self.to is None else [campaign.character(self.to).id]
        hiders = characters(campaign, self.who)
        for who in hiders:
            campaign = noticed(campaign, who, noticers)
        return hiding_told(campaign, Action.REVEAL, hiders)


class Suspect(Request, frozen=True):
    """Mark characters as suspected: they are still hidden, but the guards are wary."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        suspects = characters(campaign, self.who)
        for who in suspects:
            campaign = campaign.with_position(who, replace(campaign.position(who), suspected=True))
        return done(campaign, Action.EDIT, whom=suspects, changes=[Said("suspected")])
