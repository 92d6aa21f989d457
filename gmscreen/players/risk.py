"""“Fight, sneak or talk?” for the players, worked out from what they may know.

The fight's figure is one of five broad bands, so that no enemy's numbers can be read back from it.
"""

from collections.abc import Iterator, Set
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from gmscreen import exact
from gmscreen.advice.obstacles import as_live, rate
from gmscreen.advice.risk.enemies import enemies_in
from gmscreen.advice.risk.grades import ROUGH_FIGHTS, sampled
from gmscreen.advice.sources import Sneaking, Talking
from gmscreen.advice.ways_past import has_speech, listeners, open_to_talk, spokesman, watchers
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight, Fighter
from gmscreen.model.library import Library
from gmscreen.model.powers import Repertoire
from gmscreen.model.scene import Scene, WayPast
from gmscreen.players import cards
from gmscreen.players.choices import short_names
from gmscreen.players.order import least_damage_seen
from gmscreen.players.secrets import public_campaign
from gmscreen.players.texts import comments_removed
from gmscreen.prose.formatted import formatted
from gmscreen.rules.health import DAMAGE_TAKEN, Health

_BAND = 20  # in percent
_LIKELY = 0.5


@comments_removed
def fight_sneak_or_talk(campaign: Campaign, scene: int, library: Library | None = None) -> cards.ChoicesCard:
    """The ways past a scene's NPCs, side by side. A way that the GM has ruled out is left off."""
    public = _as_it_looks(as_live(campaign, scene))
    if not public.party:
        raise Refusal("No PC is standing here to choose.")
    options = (*_fight(public, library), *_sneak(public), *_talk(public))
    if not options:
        raise Refusal("The players know of nobody here to fight, sneak past or talk to.")
    *others, last = (option.name.lower() for option in options)
    title = f"{', '.join(others)} or {last}?" if others else f"{last}?"
    return cards.ChoicesCard(title.capitalize(), options)


def _as_it_looks(campaign: Campaign) -> Campaign:
    """The public campaign, in which each enemy is a usual one of its kind, and the GM's notes are unwritten."""
    public = public_campaign(campaign)
    scene = public.scene
    known = set(public.cast)
    scene = replace(
        scene,
        notes="",
        read_aloud="\n\n".join(formatted(scene.read_aloud, scene.notes).passages),
        choices=(),
        fight=_known_fight(public, scene),
        sneak=_among(scene.sneak, known),
        talk=_among(scene.talk, known),
    )
    strangers = (_as_seen(public, npc) for npc in public.npcs_here if not npc.with_party)
    return public.with_scene(scene).with_characters(*strangers)


def _among(way: WayPast | None, known: Set[int]) -> WayPast | None:
    return way and replace(way, who=tuple(who for who in way.who if who in known))


def _known_fight(public: Campaign, scene: Scene) -> Fight | None:
    """The order that the players are shown, from the top of a round: it may be a secret NPC's turn."""
    if scene.fight is None:
        return None
    places = (each for each in scene.fight.order if each.who in public.cast and not each.left)
    order = tuple(Fighter(each.who, -place) for place, each in enumerate(places))
    return Fight(order, 1, order[0].who) if order else None


def _as_seen(public: Campaign, npc: Character) -> Character:
    """An NPC with its kind's numbers, its visible conditions, wounds no finer than their word, and nothing spent."""
    kind = public.kind_of(npc)
    seen = replace(
        npc,
        effects=tuple(effect for effect in npc.effects if effect.condition),
        standing=replace(npc.standing, sways={}),
        spent={},
        concentration=None,
    )
    if kind and kind.sheet.number("hp") and kind.repertoire.powers:
        seen = replace(seen, sheet=kind.sheet, own=Repertoire())
    taken = int(least_damage_seen(npc) * (seen.body.max_hit_points or 0))
    return replace(seen, health=Health(life=npc.health.life).with_count(DAMAGE_TAKEN, taken))


def _fight(public: Campaign, library: Library | None) -> Iterator[cards.ChoiceOption]:
    enemies = enemies_in(public, public.live)
    if not enemies:
        return
    against = enemies[0].name if len(enemies) == 1 else count(len(enemies), "enemy", "enemies")
    option = cards.ChoiceOption("Fight", against, "", ())
    with suppress(Refusal):  # With no numbers it is still a choice.
        fight = sampled(public, public.live, ROUGH_FIGHTS, library=library)
        low = min(100 - _BAND, int(100 * fight.won) // _BAND * _BAND)
        cost = " · someone is likely to fall" if fight.anyone_drops >= _LIKELY else ""
        about = f"sampled · {against}{cost}"
        option = replace(option, about=about, sampled=cards.SampledBand(low, low + _BAND))
    yield option


def _sneak(public: Campaign) -> Iterator[cards.ChoiceOption]:
    scene = public.scene
    watching = watchers(public)
    if scene.fight or (scene.sneak and not scene.sneak.is_offered) or not watching:
        return
    chance = rate(public, Sneaking(watching)).chance
    yield _exact_option("Sneak", f"past {short_names(public, watching)}", chance, "All get by", "Someone is noticed")


def _talk(public: Campaign) -> Iterator[cards.ChoiceOption]:
    way = public.scene.talk
    if way and not way.is_offered:
        return
    usual = [npc for npc in open_to_talk(public) if has_speech(public, npc)]
    if npc := spokesman(public, listeners(public) if way else usual):
        row = rate(public, Talking(npc.name, [npc]))
        about = f"to {npc.name} ({public.attitude(npc).lower()})"
        if row.best and row.best.shares:
            about += f" · {row.best.text}"
        yield _exact_option("Talk", about, row.chance, "Won over", "Not won over")


def _exact_option(name: str, about: str, chance: Fraction | None, works: str, fails: str) -> cards.ChoiceOption:
    if chance is None:
        return cards.ChoiceOption(name, about, "", ())
    shares = [cards.Share("done", exact.write(chance), works, "strong")]
    if chance < 1:
        shares.append(cards.Share("1", exact.write(1 - chance), fails, "weak"))
    return cards.ChoiceOption(name, about, exact.write(chance), tuple(shares))
