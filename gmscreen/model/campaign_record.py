"""The saved fields of a campaign, and looking up who is where. `Campaign` builds on it."""

from collections.abc import Iterable, Mapping

from gmscreen.errors import Refusal
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.powers import Repertoire
from gmscreen.model.road import Day, Downtime, Road
from gmscreen.model.scene import Position, Scene
from gmscreen.model.spoils import Spoils
from gmscreen.names import fold, listed
from gmscreen.rules import kin
from gmscreen.rules.book import HouseRule
from gmscreen.rules.record import Clock, Count, Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set

THE_PARTY = "The party"
USUAL_POSITION = Position()


class CampaignRecord(Record, frozen=True):
    """What a campaign holds. The order of `cast` is the seating order, and that of `scenes` the order of play."""

    name: str
    rule_set: str
    live: int
    next_id: Count
    scenes: Mapping[int, Scene] = {}
    cast: Mapping[int, Character] = {}
    house: tuple[HouseRule, ...] = ()
    clock: Clock = 8 * 3600
    day: Day = Day()
    road: Road = Road()
    downtime: Downtime = Downtime()
    removed: Mapping[int, Character] = {}  # oldest first, kept so that they can be brought back
    elsewhere: Mapping[int, int] = {}  # the scene of each PC who is not in the live one
    # The GM’s choice for each skill that a text names and the rules lack, by its folded name.
    skill_substitutes: Mapping[str, str] = {}
    kinds: Mapping[int, Kind] = {}  # its own copy of each kind that it uses
    spoils: Spoils = Spoils()
    maps: Mapping[int, GameMap] = {}

    def kind_of(self, who: Character) -> Kind | None:
        return None if who.kind is None else self.kinds.get(who.kind)

    def repertoire(self, who: Character) -> Repertoire:
        """All that a character can do and withstand: its kind's, and its own."""
        kind = self.kind_of(who)
        return kind.repertoire.with_own(who.own) if kind else who.own

    def block_of(self, who: Character) -> str:
        """The text of a character's stat block, or of its kind's."""
        kind = self.kind_of(who)
        return who.block or (kind.text if kind else "")

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.rule_set, self.house)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.live]

    @property
    def pcs(self) -> list[Character]:
        return [character for character in self.cast.values() if character.pc]

    @property
    def pcs_here(self) -> list[Character]:
        return [pc for pc in self.pcs if pc.id not in self.elsewhere]

    @property
    def party_with_fallen(self) -> list[Character]:
        """The PCs at the table in the live scene, on their feet or not."""
        return [who for who in self.cast.values() if who.pc and not who.away and who.id not in self.elsewhere]

    @property
    def party(self) -> list[Character]:
        """The PCs here who take part in party rolls: not away, dying, stable or dead."""
        return [pc for pc in self.party_with_fallen if not pc.fallen]

    @property
    def threatening(self) -> bool:
        return self.scene.threat or self.scene.fight is not None

    @property
    def npcs_here(self) -> list[Character]:
        # The odds of a march play on a campaign with only the travellers in its cast.
        return [self.cast[who] for who in self.scene.cast if who in self.cast]

    @property
    def present(self) -> list[Character]:
        return [*self.party_with_fallen, *(npc for npc in self.npcs_here if not npc.away)]

    def is_the_party(self, characters: Iterable[Character]) -> bool:
        """Whether they are the whole party, and enough to be called so."""
        ids = list(dict.fromkeys(who.id for who in characters))
        return len(ids) > 2 and ids == [pc.id for pc in self.party]

    def called(self, characters: Iterable[Character]) -> str:
        those = {who.id: who for who in characters}.values()
        if self.is_the_party(those):
            return THE_PARTY
        return listed(who.name for who in those)

    def character(self, who: int) -> Character:
        if who not in self.cast:
            raise Refusal("That character is no longer in the campaign.")
        return self.cast[who]

    def scene_or_live(self, scene: int | None) -> Scene:
        if scene is None:
            return self.scene
        if scene not in self.scenes:
            raise Refusal("That scene is no longer in the campaign.")
        return self.scenes[scene]

    def scene_of(self, who: Character) -> Scene:
        """The scene that a character is in, preferring the live one."""
        if who.id in self.elsewhere:
            return self.scenes[self.elsewhere[who.id]]
        if who.pc or who.id in self.scene.cast:
            return self.scene
        return next((scene for scene in self.scenes.values() if who.id in scene.cast), self.scene)

    def pcs_in(self, scene: int) -> list[Character]:
        return [pc for pc in self.pcs if self.elsewhere.get(pc.id, self.live) == scene]

    def shared_scene(self, one: Character, other: Character) -> Scene | None:
        """The scene that both are in, if there is one."""
        for scene in (self.scene_of(one), self.scene_of(other)):
            if all(who.id in scene.cast or self.scene_of(who).id == scene.id for who in (one, other)):
                return scene
        return None

    def distance(self, observer: Character, other: Character) -> int:
        """The feet between them: the pair's, or else the observer's own."""
        scene = self.shared_scene(observer, other) or self.scene_of(observer)
        for pair in scene.apart:
            if pair.is_of(observer.id, other.id):
                return pair.feet
        return scene.positions.get(observer.id, USUAL_POSITION).distance

    def position(self, who: Character) -> Position:
        return self.scene_of(who).positions.get(who.id, USUAL_POSITION)

    def enemies(self, of: Character) -> list[Character]:
        """The characters on the other side who are present and able to watch."""
        around = self.present
        if of.id in self.elsewhere:
            around = [npc for npc in map(self.cast.get, self.scene_of(of).cast) if npc and not npc.away]
        others = (other for other in around if other.with_party != of.with_party)
        return [other for other in others if not other.vehicle and not other.fallen]

    def skill_for(self, named: str, words: tuple[str, ...] = ()) -> str | None:
        """What is rolled where a text names this skill. With None, the GM has still to choose."""
        return self.skill_substitutes.get(fold(named)) or kin.nearest(self.rules, named, words)

    def attitude(self, npc: Character) -> str:
        return npc.standing.attitude or self.rules.talk.middle

    def game_map(self, key: int) -> GameMap:
        if key not in self.maps:
            raise Refusal("That map is no longer in the campaign.")
        return self.maps[key]

    def map_of(self, scene: int, preferred: int | None = None) -> GameMap | None:
        """The map that has a scene's pin. Where several have, it is the preferred one, or else the first."""
        pinned = {key: each for key, each in self.maps.items() if each.pin_of(scene)}
        return pinned.get(preferred or 0) or next(iter(pinned.values()), None)

    def map_made_of(self, file: str) -> GameMap | None:
        """The map whose picture is this file. Such a picture must never reach the players without its fog."""
        return next((each for each in self.maps.values() if each.picture.file == file), None)
