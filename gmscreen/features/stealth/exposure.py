"""The requests that end or change hiding without a roll: cover, noise, an attack, or the GM's word."""

from msgspec.structs import replace

from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.features.stealth.noticing import (
    be_noticed,
    end_others_exposure,
    give_self_away,
    record_senses,
    report_hiding,
    stop_keeping_still,
    with_hiding,
)
from gmscreen.features.stealth.watchers import can_hear
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.stealth import AttackEdge
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hiding import action_ended, hidden_from
from gmscreen.model.named import all_named
from gmscreen.rules.stealth import CoverLevel, Sensed


def out_of_hiding(who: Character) -> Said:
    """The line to tell when something other than stealth, such as a wound, ends hiding."""
    return Said(f"{who.name} is no longer hidden.")


class Cover(Request, frozen=True):
    """Sets cover. Losing all of it breaks hiding: at once, unless it is by the hider's `own_action`."""

    who: tuple[int, ...]
    cover: CoverLevel
    own_action: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        break_hiding = give_self_away if self.own_action else be_noticed
        for who in hiders:
            campaign = campaign.with_position(who, replace(campaign.position(who), cover=self.cover))
            if self.cover == "none":
                campaign = break_hiding(campaign, who, None)
        return report_hiding(campaign, Action.COVER, hiders, subject="no" if self.cover == "none" else self.cover)


class Noise(Request, frozen=True):
    """Makes more than a whisper, which gives a hider away to every enemy who can hear."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        campaign, ended = end_others_exposure(campaign, self.who)
        for who in hiders:
            campaign = stop_keeping_still(campaign, who)
            hearers = [enemy.id for enemy in hidden_from(campaign, who) if can_hear(campaign, enemy)]
            campaign = give_self_away(campaign, who, hearers)
            campaign = record_senses(campaign, who, (Sensed(each, campaign.rules.stealth.hearing) for each in hearers))
        return report_hiding(campaign, Action.NOISE, hiders, ended)


class AttackFromHiding(Request, frozen=True):
    """Attacks, which ends hiding unless the attack has the Hidden `keyword`."""

    who: int
    keyword: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        rules = campaign.rules
        if self.keyword and not rules.stealth.has_hidden_keyword:
            context.forbid(f"{rules.title} has no Hidden keyword. To stay hidden, snipe.")
        campaign, ended = end_others_exposure(campaign, [who.id])
        edge = AttackEdge(False)
        if campaign.position(who).hiding and "edge" in rules.options:
            edge = AttackEdge(True, all_named(hidden_from(campaign, who)))
        if self.keyword:
            return report_hiding(action_ended(campaign, who), Action.ATTACK_WITH_KEYWORD, [who], [edge, *ended])
        return report_hiding(with_hiding(campaign, who, None), Action.ATTACK, [who], [edge, *ended])


class EndAction(Request, frozen=True):
    """Ends a hider's action, so that one who was exposed during it is now noticed."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        hiders = characters(campaign, self.who)
        for who in hiders:
            campaign = action_ended(campaign, who)
        return report_hiding(campaign, Action.END_ACTION, hiders)


class Reveal(Request, frozen=True):
    """Ends hiding at once, for everyone or for one watcher."""

    who: tuple[int, ...]
    to: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        noticers = None if self.to is None else [campaign.character(self.to).id]
        hiders = characters(campaign, self.who)
        for who in hiders:
            campaign = be_noticed(campaign, who, noticers)
        return report_hiding(campaign, Action.REVEAL, hiders)


class Suspect(Request, frozen=True):
    """Mark characters as suspected: they are still hidden, but the guards are wary."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        suspects = characters(campaign, self.who)
        for who in suspects:
            campaign = campaign.with_position(who, replace(campaign.position(who), suspected=True))
        return done(campaign, Action.EDIT, whom=suspects, changes=[Said("suspected")])

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return None
