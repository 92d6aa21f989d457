"""Whether importing is linear: 1,000 pasted blocks beside 100. Run `python -m benchmarks.importing`."""

import platform
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from gmscreen.engine.request import Context
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import new_campaign

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "importers" / "samples"
LAYOUTS = ("srd", "warcraft", "late", "pathfinder", "run-in", "fourth")
TRIES = 9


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
        done = ImportCharacters(reading.characters).play(campaign, Context(Random(0)))
        times.append(time.process_time() - start)
        assert len(done.campaign.cast) == blocks
    return min(times)


if __name__ == "__main__":
    few = best_seconds(100)
    many = best_seconds(1_000)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    print(f"100 blocks: {few * 1000:.0f} ms\n1,000 blocks: {many * 1000:.0f} ms\nratio: {many / few:.1f}")
