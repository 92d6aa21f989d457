"""The window's measurements, each beside its baseline. Run `python -m benchmarks.window` on a Linux display."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import campaigns

ROOT = Path(__file__).resolve().parent.parent


def probe(*arguments):
    start = time.time()
    # With Python's cache of compiled code, as any launch but the very first has it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.probes", *arguments], stdout=subprocess.PIPE, cwd=ROOT, timeout=120
    )
    return {"start": start, **json.loads(done.stdout)}


def by_turns(times, name, cases):
    """Taking turns spreads any slow spell of the machine over all the cases."""
    rounds = [{case: probe(name, *given) for case, given in cases.items()} for _ in range(times)]
    return {case: [each[case] for each in rounds] for case in cases}


def compare(what, figure, baseline, reach, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    print(
        f"{what}: {figure * scale:.1f} {unit} beside {baseline * scale:.1f}, {figure / baseline:.2f}x (reach {reach}x)"
    )


def main(home):
    folders = {name: [folder] for name, folder in campaigns.make(home).items()}
    shutil.copytree(home / "new", home / "unplayed")
    cases = {"bare": [], "painted": folders["new"]}
    for name, arguments in folders.items():
        cases[name] = [*arguments, "whole"]
    launches = by_turns(15, "launch", cases)
    launch = {case: median(each["at"] - each["start"] for each in runs) for case, runs in launches.items()}
    compare("Launch to first paint", launch["painted"], launch["bare"], 2.3)
    compare("Launch to every panel and the chart", launch["new"], launch["bare"], 4)
    compare("Opening, 100,000 entries", launch["long"], launch["new"], 1.3)
    compare("Opening, 500 NPCs and 300 rooms", launch["crowded"], launch["new"], 1.3)
    compare("Memory", probe("memory", *folders["new"])["megabytes"], probe("memory")["megabytes"], 1.3, "MB")
    rolls = by_turns(3, "roll", folders)
    roll = {case: median(each["roll"] for each in runs) for case, runs in rolls.items()}
    compare("A roll, p95", roll["new"], median(each["baseline"] for each in rolls["new"]), 3)
    compare("A roll, 100,000 entries", roll["long"], roll["new"], 1.3)
    compare("A roll, 500 NPCs and 300 rooms", roll["crowded"], roll["new"], 1.3)
    turns = [probe("turn", shutil.copytree(home / "unplayed", home / f"fight{number}")) for number in range(3)]
    compare("The end of a turn, p95", *(median(each[key] for each in turns) for key in ("turn", "baseline")), 5)
    idle = probe("idle", *folders["new"])
    print(f"Idle for 10 s: {idle['timers']} timers, {idle['cpu']:.2%} CPU")
    drag = {view: seconds for view, seconds in probe("drag", *folders["new"]).items() if view != "start"}
    steps = ", ".join(f"{view} {seconds * 1000:.0f} ms" for view, seconds in drag.items())
    print(f"A step of the marker, 6 PCs and 12 NPCs, p95: {steps}")
    runs = [probe("pause", *folders["new"]) for _ in range(3)]
    pauses = {name: median(run[name] for run in runs) * 1000 for name in runs[0] if name != "start"}
    longest_first = sorted(pauses, key=pauses.get, reverse=True)
    told = ", ".join(f"{name} {pauses[name]:.0f}" for name in longest_first)
    print(f"Pauses in ms, 8 PCs and 12 NPCs (reach 50): {told}")
    search = probe("search", *folders["long"])
    print(f"Searching 100,000 entries: {search['whole']:.1f} s, longest pause {search['longest'] * 1000:.0f} ms")


if __name__ == "__main__":
    # Beside the checkout's own campaigns, since a temporary folder may be in memory.
    with TemporaryDirectory(dir=ROOT / "saves") as scratch:
        main(Path(scratch))
