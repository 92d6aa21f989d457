"""How long importing takes: 1,000 pasted blocks beside 100, and 3,000 creatures into the library.

Run `python -m benchmarks.importing`.
"""

import json
import platform
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.importers.compendia.fivetools.entries import untagged
from gmscreen.importers.source import read_path, read_text
from gmscreen.library.shelf import Shelf
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import rule_set

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "importers" / "samples"
LAYOUTS = ("srd", "warcraft", "late", "pathfinder", "run-in", "fourth")
TRIES = 9
LIBRARY_CREATURES = 3_000


def paste(blocks: int) -> str:
    """That many blocks in mixed layouts, each under a name of its own."""
    texts = [(SAMPLES / f"{layout}.txt").read_text(encoding="utf-8") for layout in LAYOUTS]
    return "\n".join(f"No{number} {text}" for number, text in enumerate(islice(cycle(texts), blocks)))


def best_seconds(blocks: int) -> float:
    """Processor time to read the paste and add it to a campaign, at best."""
    text = paste(blocks)
    campaign = new_campaign("Benchmark", "classic")
    times = []
    for _ in range(TRIES):
        start = time.process_time()
        reading = read_text(text, campaign.rules)
        done = ImportCharacters(reading.characters).play(campaign, Context(Dice(Random(0))))
        times.append(time.process_time() - start)
        assert len(done.campaign.cast) == blocks
    return min(times)


def monster(number: int) -> dict[str, object]:
    """A 5etools creature with seven powers, whose sentences differ from most others'."""
    dice = f"{number % 9 + 1}d6 + {number % 11}"
    hit = f"{{@atk mw}} {{@hit {number % 13}}} to hit, reach 5 ft., one target. {{@h}}9 ({{@damage {dice}}})"
    save = f"Each creature in a 30-foot cone must make a {{@dc {10 + number % 7}}} Dexterity saving throw"
    actions = {
        "Multiattack": f"Beast {number} makes three attacks: one with its bite and two with its claws.",
        "Bite": f"{hit} piercing damage plus 3 ({{@damage 1d6}}) fire damage.",
        "Claw": f"{hit} slashing damage.",
        "Tail": f"{hit} bludgeoning damage, and the target is knocked {{@condition prone}}.",
        "Breath {@recharge 5}": f"{save}, taking 9 ({{@damage {dice}}}) fire damage on a failed save, or half as much.",
        "Roar": f"{save}, or be {{@condition frightened}} for 1 minute.",
    }
    return {
        "name": f"Beast {number}",
        "source": "Benchmark",
        "size": ["L"],
        "type": "monstrosity",
        "ac": [15],
        "hp": {"average": 50 + number % 100},
        "speed": {"walk": 30},
        **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 12),
        "save": {"con": "+4"},
        "skill": {"perception": "+4", "stealth": "+4"},
        "immune": ["fire"],
        "cr": "5",
        "trait": [{"name": "Keen Nose", "entries": [f"Beast {number} smells a camp from a mile away."]}],
        "action": [{"name": name, "entries": [text]} for name, text in actions.items()],
    }


def library_seconds() -> tuple[float, float]:
    """Processor time to read a bestiary, and to save it in the library."""
    text = json.dumps({"monster": [monster(number) for number in range(LIBRARY_CREATURES)]})
    with TemporaryDirectory() as home:
        start = time.process_time()
        reading = read_text(text, rule_set("fifth"))
        read = time.process_time()
        Shelf("fifth", Path(home)).add(reading)
        assert len(reading.characters) == LIBRARY_CREATURES
        return read - start, time.process_time() - read


NOTE = """---
cssclasses: json5e-monster
tags:
- monster/size/large
- monster/type/monstrosity
aliases: ["Beast {number}"]
---
# Beast {number}
*Source: Benchmark*

```ad-statblock
title: Beast {number}
![](bestiary/token/beast-{number}.png#token)
*Large monstrosity, Unaligned*

- **Armor Class** 15 (natural armor)
- **Hit Points** 65 (`10d10 + 10`)
- **Speed** 30 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|15 (+2)|16 (+3)|12 (+1)|4 (-3)|11 (+0)|6 (-2)|

- **Proficiency Bonus** +2
- **Saving Throws** Strength +4, Dexterity +5
- **Skills** Perception +2, Stealth +5
- **Senses** darkvision 60 ft., passive Perception 12
- **Damage Immunities** fire
- **Challenge** 3

## Traits

***Keen Nose.*** Beast {number} smells a camp from a mile away, and the smoke of its fire from twice as far.

## Actions

***Multiattack.*** Beast {number} makes three attacks: one with its bite and two with its claws.

***Bite.*** {hit} piercing damage plus 3 (`1d6`) fire damage.

***Claw.*** {hit} slashing damage, and the target is knocked [prone](rules/conditions.md#prone).

***Breath (Recharge 5-6).*** Each creature in a 30-foot cone must make a DC {dc} Dexterity saving throw, \
taking 9 (`{dice}`) fire damage on a failed save, or half as much damage on a successful one.
```
^statblock
"""


def markdown_note(number: int) -> str:
    dice = f"{number % 9 + 1}d6 + {number % 11}"
    hit = f"*Melee Weapon Attack:* +{number % 13} to hit, reach 5 ft., one target. *Hit:* 9 (`{dice}`)"
    return NOTE.format(number=number, dice=dice, hit=hit, dc=10 + number % 7)


def yaml_note(number: int) -> str:
    """The creature of `monster`, as a `statblock` fence."""
    beast: Any = monster(number)
    fields = {"name": beast["name"], "size": "Large", "type": "monstrosity", "ac": 15, "hp": 65, "speed": "30 ft."}
    fields |= {"stats": [12] * 6, "saves": [{"constitution": 4}], "damage_immunities": "fire", "cr": 5}
    for key in ("trait", "action"):
        fields[f"{key}s"] = [
            {"name": untagged(each["name"]), "desc": untagged(*each["entries"])} for each in beast[key]
        ]
    return f"```statblock\n{yaml.safe_dump(fields)}```\n"


def vault_seconds(note_of: Callable[[int], str]) -> float:
    """Processor time to read a vault with a note for each creature, and save it in the library."""
    with TemporaryDirectory() as vault, TemporaryDirectory() as home:
        for number in range(LIBRARY_CREATURES):
            (Path(vault) / f"beast-{number}.md").write_text(note_of(number), encoding="utf-8")
        start = time.process_time()
        reading = read_path(Path(vault), rule_set("fifth"))
        Shelf("fifth", Path(home)).add(reading)
        assert len(reading.characters) == LIBRARY_CREATURES
        return time.process_time() - start


if __name__ == "__main__":
    few = best_seconds(100)
    many = best_seconds(1_000)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    print(f"100 blocks: {few * 1000:.0f} ms\n1,000 blocks: {many * 1000:.0f} ms\nratio: {many / few:.1f}")
    reading_seconds, saving_seconds = library_seconds()
    print(f"{LIBRARY_CREATURES:,} creatures: read in {reading_seconds:.1f} s, saved in {saving_seconds:.1f} s")
    for layout, note_of in (("Markdown", markdown_note), ("YAML", yaml_note)):
        print(f"{LIBRARY_CREATURES:,} Obsidian notes in {layout}: read and saved in {vault_seconds(note_of):.1f} s")
