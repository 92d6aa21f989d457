"""The largest questions of odds, in processor time. Run `python -m benchmarks.crowds`."""

import time

from benchmarks.odds import posed
from gmscreen.errors import Refusal
from gmscreen.odds.question import ask


def party(size, skill):
    return "|".join(f"pc Hero{number}x {skill} +{9 - number % 10}" for number in range(size))


CASES = (
    ("8 hide from 30", f"classic|{party(8, 'stealth')}|npc Guard x30 spot +0 listen +0", "hide party"),
    ("The same, with ties", f"classic|{party(8, 'stealth')}|npc Guard x30 spot +4 listen +4", "hide party"),
    (
        "30 at a challenge of 100",
        f"graded|{party(30, 'athletics')}|challenge Lock 100 dc15/20/25",
        "attempt party lock athletics",
    ),
    ("8 hide from 51", f"classic|{party(8, 'stealth')}|npc Guard x30 spot +0|npc Cook x21 spot +0", "hide party"),
)


def measure(name, set_up, line):
    campaign, question = posed(set_up, line)
    start = time.process_time()
    try:
        ask(campaign, question.request, question.times)
        ending = "answered"
    except Refusal:
        ending = "refused"
    print(f"{name}: {ending} in {(time.process_time() - start) * 1000:.0f} ms (reach 1,000)")


if __name__ == "__main__":
    for case in CASES:
        measure(*case)
