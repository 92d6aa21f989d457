"""The campaigns that the benchmarks open."""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from gmscreen import samples
from gmscreen.commands.line import understand
from gmscreen.model.log import Entry
from gmscreen.operations.request import Context
from gmscreen.operations.scenes import DuplicateScene
from gmscreen.storage.store import Store

NPC = "str 14 dex 12 con 13 int 9 wis 11 cha 8 perception +3 insight +1 stealth +4 athletics +6"


def make(home: Path) -> dict[str, Path]:
    """The sample as it is new, with 100,000 entries, and with 500 NPCs in 100 scenes."""
    sample, context = samples.sample("graded"), Context(Random(0))
    events = [understand(f"{who} perception", sample).meaning.play(sample, context).event for who in ("ash", "dara")]
    log = [Entry(number, sample.clock, number, sample.scene.name, events[number % 2]) for number in range(1, 100_001)]
    crowded = sample
    for number in range(100 - len(sample.scenes)):
        new = crowded.next_id
        crowded = DuplicateScene(sample.live).play(crowded, context).campaign
        line = f"npc Troop{number} x{5 + (number < 12)} {NPC}"
        crowded = understand(line, crowded).meaning.play(replace(crowded, live=new), context).campaign
    crowded = replace(crowded, live=sample.live)
    assert (len(crowded.cast) - len(crowded.pcs), len(crowded.scenes)) == (500, 100)
    for name, campaign, entries in (("new", sample, ()), ("long", sample, log), ("crowded", crowded, ())):
        Store.create(home / name, campaign, entries).close()
    return {name: home / name for name in ("new", "long", "crowded")}
