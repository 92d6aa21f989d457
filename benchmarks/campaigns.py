"""The campaigns that the benchmarks open."""

from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from gmscreen import samples
from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.features.scenes.editing import DuplicateScene
from gmscreen.game import Game
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry
from gmscreen.storage.store import Store

NPC = "str 14 dex 12 con 13 int 9 wis 11 cha 8 perception +3 insight +1 stealth +4 athletics +6"


def make(home: Path) -> dict[str, Path]:
    """The sample as it is new, with 100,000 entries, and with 500 NPCs in 300 rooms."""
    sample = samples.sample("graded")
    Store.create(home / "new", sample).close()
    Store.create(home / "long", sample, _long_log(sample)).close()
    make_crowded(home)
    return {name: home / name for name in ("new", "long", "crowded")}


def make_crowded(home: Path) -> Path:
    Store.create(home / "crowded", _crowded(samples.sample("graded"))).close()
    return home / "crowded"


def _long_log(sample: Campaign) -> list[Entry]:
    """Two real rolls over and over, so that each entry is as large as one that is played."""
    with TemporaryDirectory() as scratch, closing(Store.create(Path(scratch), sample)) as store:
        game = Game(store, Random(0))
        rolls = [game.apply(understand(f"{who} perception", game.campaign).meaning) for who in ("ash", "dara")]
    return [replace(rolls[number % 2], number=number, at=number) for number in range(1, 100_001)]


def _crowded(sample: Campaign) -> Campaign:
    context = Context(Dice(Random(0)))
    crowded = sample
    for number in range(300 - len(sample.scenes)):
        new_scene = crowded.next_id
        crowded = DuplicateScene(sample.live).play(crowded, context).campaign
        troops = min(2, 500 - len(crowded.cast) + len(crowded.pcs))
        if not troops:
            continue
        request = understand(f"npc Troop{number} x{troops} {NPC}", crowded).meaning
        crowded = request.play(replace(crowded, live=new_scene), context).campaign
    assert (len(crowded.cast) - len(crowded.pcs), len(crowded.scenes)) == (500, 300)
    return replace(crowded, live=sample.live)
