"""A fight's forecast, beside playing the same fight through `Game`. Run `python -m benchmarks.forecast`."""

import tempfile
import time
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.played_fights import Referee
from gmscreen.advice.risk.forecast import FIGHTS, forecast, forecast_one_way
from gmscreen.advice.risk.worst import worst_case
from gmscreen.commands.line import understand
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.model.campaign import new_campaign
from gmscreen.storage.store import Store

TRIES = 7
PLAYED = 5
SAVES = {"fifth": "dex-save", "classic": "reflex"}


def cast(rules, fighters, variant):
    """Sides in the ratio of 5 to 8. Each variant has other sheets, and so finds no table in the cache."""
    breath = f"{SAVES[rules]} dc13 half" if rules in SAVES else "+6 reflex area half"
    heroes, wolves, drakes = (round(share * fighters / 13) for share in (5, 2, 1))
    for number in range(heroes):
        name = f"Hero{chr(ord('a') + number)}"
        defences = f"armor {14 + number % 5}" + ("" if rules in SAVES else " reflex 14")
        yield f"pc {name} hp {36 + 3 * (number % 5)} {defences} speed {variant} deals weapons"
        yield f"power {name} Sword +{5 + number % 3} 1d8+{3 + number % 2} slashing x2"
    yield f"npc Orc x{fighters - heroes - wolves - drakes} hp 15 armor 13 initiative +1 speed {variant}"
    yield "power orc Axe +5 1d12+3 slashing"
    yield f"npc Wolf x{wolves} hp 22 armor 14 initiative +2 speed {variant} resist slashing"
    yield "power wolf Bite +5 1d6+3 piercing x2"
    yield f"npc Drake x{drakes} hp 45 armor 15 initiative +0 speed {variant}"
    yield "power drake Claw +6 1d8+3 slashing x2"
    yield f"power drake Breath {breath} 6d6 fire recharge5"


def rechargers():
    """Four PCs of 200 hit points, and ten enemies who are all different and all recharge."""
    for number, name in enumerate(("Ash", "Bree", "Cor", "Dara")):
        yield f"pc {name} hp 200 armor {15 + number} dex {10 + 2 * number}"
    for number in range(10):
        name = f"Drake{chr(ord('a') + number)}"
        yield f"npc {name} hp 50 armor 14"
        yield f"power {name} Claw +{3 + number} 2d6+{number % 4} x2"
        yield f"power {name} Breath dex-save dc{10 + number} half {6 + number % 3}d6 fire recharge5"


def prepared(folder, rules, fighters=13, variant=30, lines=None):
    game = Game(Store.create(Path(tempfile.mkdtemp(dir=folder)), new_campaign("Benchmark", rules)), Random(variant))
    game.rehearse()
    for line in lines or cast(rules, fighters, variant):
        game.apply(understand(line.replace(" x1 ", " "), game.campaign).meaning)
    return game


def campaigns(folder, rules, fighters, first_variant):
    for variant in range(first_variant, first_variant + TRIES):
        game = prepared(folder, rules, fighters, variant)
        game.store.close()
        yield game.campaign


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def one_played_fight(folder, rules):
    """In a rehearsal, so that nothing is saved."""
    taken = 0
    for variant in range(PLAYED):
        game = prepared(folder, rules, variant=30 + variant)
        with closing(game.store):
            taken += seconds(Referee(game, Random(variant), gang_up=False).play)
    return taken / PLAYED


def longest_wait(campaign):
    """The longest time between two calls of `stop`."""
    times = [time.process_time()]
    forecast(campaign, campaign.live, stop=lambda: times.append(time.process_time()))
    return max(later - earlier for earlier, later in pairwise(times))


def main(folder):
    for rules in ("classic", "graded", "fifth"):
        fresh = list(campaigns(folder, rules, 13, 30))
        both = median(seconds(forecast, each, each.live) for each in fresh)
        one = median(seconds(forecast_one_way, each, each.live) for each in fresh)
        played = one_played_fight(folder, rules)
        print(
            f"{rules:8} 5 against 8: {both * 1e3:.0f} ms for the tables and both ways (aim 300), "
            f"{one * 1e3:.0f} ms one way again; a played fight {played * 1e3:.0f} ms, "
            f"so {2 * FIGHTS * played / both:,.0f}x (aim 500)"
        )
    for fighters in (13, 26, 39, 60):
        fresh = list(islice(campaigns(folder, "fifth", fighters, 30 + fighters), 4))
        taken = median(seconds(forecast, each, each.live) for each in fresh[:3])
        print(
            f"{fighters} fighters: {taken * 1e3:.0f} ms, {taken * 1e3 / fighters:.1f} each; "
            f"at most {longest_wait(fresh[-1]) * 1e3:.0f} ms between calls of stop"
        )
    game = prepared(folder, "fifth", lines=rechargers())
    with closing(game.store):
        taken = seconds(worst_case, game.campaign, game.campaign.live)
    print(f"The exact figures for 4 PCs of 200 hit points against 10 who recharge: {taken * 1e3:.0f} ms")
    crowd = next(campaigns(folder, "fifth", 61, 30))
    start = time.process_time()
    try:
        forecast(crowd, crowd.live)
    except Refusal:
        print(f"61 fighters: refused in {(time.process_time() - start) * 1e3:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(home)
