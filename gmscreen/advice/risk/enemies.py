"""Which of a scene's NPCs would fight the party."""

from gmscreen.advice.risk.options import deals_damage
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character


def is_standing(campaign: Campaign, who: Character) -> bool:
    """Whether a character is there to fight: present, conscious and above 0 hit points."""
    hit_points = who.body.hit_points
    is_down = who.fallen or (hit_points is not None and hit_points <= 0) or campaign.rules.life.knocked_out(who.body)
    return not (is_down or who.away or who.vehicle)


def others_in(campaign: Campaign, scene: int) -> list[Character]:
    """The NPCs who stand in a scene and are not the party's allies. In a fight, only those who are in it."""
    place = campaign.scene_or_live(scene)
    npcs = (campaign.cast[who] for who in place.cast if who in campaign.cast)
    standing = (who for who in npcs if not who.with_party and is_standing(campaign, who))
    return [who for who in standing if place.fight is None or place.fight.fighter(who.id)]


def _goodwill(campaign: Campaign, who: Character) -> int:
    """How many steps an NPC's attitude is above the middle one."""
    talk = campaign.rules.talk
    return talk.ladder.index(campaign.attitude(who)) - talk.ladder.index(talk.middle)


def _has_attitude(campaign: Campaign, who: Character) -> bool:
    """Whether the GM has set an attitude or a roll has moved it. A talk that changes nothing makes no bystander."""
    standing = who.standing
    return standing.attitude is not None and (not standing.only_rolled or _goodwill(campaign, who) != 0)


def _is_armed(campaign: Campaign, who: Character) -> bool:
    repertoire = campaign.repertoire(who)
    return repertoire.casting is not None or any(map(deals_damage, repertoire.powers))


def enemies_in(campaign: Campaign, scene: int) -> list[Character]:
    """Whom the party would fight: the unfriendly, and those whose attitude nobody has set.

    Harmless folk and those set to the middle attitude stand by, unless there is nobody else. The friendly always do.
    But whoever is armed and has a place in a fight counts, whatever the attitude.
    """
    others = others_in(campaign, scene)
    is_on = campaign.scene_or_live(scene).fight is not None
    not_friendly = [who for who in others if _goodwill(campaign, who) <= 0]
    fighting = [who for who in others if is_on and _is_armed(campaign, who)]
    opposed = [who for who in others if who in fighting or (who in not_friendly and _is_opposed(campaign, who))]
    return opposed or not_friendly


def has_fight(campaign: Campaign, scene: int) -> bool:
    """Whether a scene has a fight in it: one is on, someone is unfriendly, or a dangerous creature has no attitude set.

    It is cheap, and does not ask whether the fight has the numbers to be rated.
    """
    if campaign.scene_or_live(scene).fight:
        return bool(enemies_in(campaign, scene))
    return any(_is_a_threat(campaign, who) for who in others_in(campaign, scene))


def _is_a_threat(campaign: Campaign, who: Character) -> bool:
    return _is_opposed(campaign, who) and (_has_attitude(campaign, who) or _is_armed(campaign, who))


def _is_opposed(campaign: Campaign, who: Character) -> bool:
    """With no attitude set, everyone is but harmless folk such as commoners."""
    if _has_attitude(campaign, who):
        return _goodwill(campaign, who) < 0
    kind = campaign.kind_of(who)
    return kind is None or (kind.particulars.challenge, kind.particulars.type) != ("0", "humanoid")
