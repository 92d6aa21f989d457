"""Every kind of question, against Icepool, as exact fractions. The oracle's rules are written out here afresh."""

import functools
from decimal import Decimal
from fractions import Fraction

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d4, d20

few = settings(max_examples=20)
modifier = st.integers(-4, 12)
advantage = st.integers(-2, 2)
LEVELS = {1: (8, 12, 19), 5: (10, 15, 22), 12: (14, 20, 28)}
level = st.sampled_from(sorted(LEVELS))
GRADES = ("failure", "weak", "moderate", "strong")
LADDER = ("hostile", "unfriendly", "uncooperative", "neutral", "cooperative", "friendly", "helpful")


def exact(die):
    return {str(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def kept(levels):
    return d20.highest(1 + levels) if levels >= 0 else d20.lowest(1 - levels)


def words(levels):
    return ("adv " if levels > 0 else "dis ") * abs(levels)


def either(die, yes, no):
    return exact(die.map(lambda holds: yes if holds else no))


def how_many(dice):
    return exact(sum((die.if_else(1, 0) for die in dice), icepool.Die([0])))


def people(kind, stem, skill, totals):
    return [f"{kind} {stem}{chr(97 + n)} {skill} {total:+}" for n, total in enumerate(totals)]


@given(modifier, advantage, st.booleans(), level)
def test_a_graded_check(quick, bonus, levels, edge, at):
    table = quick("graded")
    table(f"pc Ash arcana {bonus:+}")
    total = kept(levels) + bonus + (d4 if edge else 0)
    expected = total.map(lambda t: GRADES[sum(t >= dc for dc in LEVELS[at])])
    assert table.odds(f"ash arcana lv{at} {words(levels)} {'edge' * edge}") == exact(expected)


@given(st.integers(8, 14), st.integers(0, 30), st.lists(modifier, max_size=3))
def test_a_classic_check_with_aid(quick, ranks, dc, helpers):
    table = quick("classic")
    table(f"pc Ash climb {ranks}", *people("pc", "H", "climb", helpers))
    total = d20 + ranks + sum((d20 + bonus >= 10).if_else(2, 0) for bonus in helpers)
    expected = total.map(
        lambda t: "failure" if t < dc else "extraordinary" if t >= dc + 20 and ranks >= 10 else "success"
    )
    aid = " ".join(f"aid h{chr(97 + n)}" for n in range(len(helpers)))
    assert table.odds(f"ash climb dc{dc} {aid}") == exact(expected)


def beats(face, bonus, theirs):
    """A contest with its tie-breaks, between sheets whose scores are all 10."""
    coin = icepool.Die([False, True])
    return (d20 + theirs).map(
        lambda t: coin if (t, theirs) == (face + bonus, bonus) else (face + bonus, bonus) > (t, theirs)
    )


def beats_all(face, bonus, others):
    return icepool.lowest([beats(face, bonus, theirs) for theirs in others])


@few
@given(st.integers(2, 5), st.lists(st.integers(2, 5), min_size=1, max_size=3))
def test_a_classic_contest_against_several(quick, bonus, others):
    table = quick("classic")
    table(f"pc Ash bluff {bonus:+}", *people("npc", "G", "sense-motive", others))
    against = ",".join(f"g{chr(97 + n)}" for n in range(len(others)))
    expected = d20.map(lambda face: beats_all(face, bonus, others))
    assert table.odds(f"ash bluff vs {against} sense-motive") == either(expected, "win", "lose")


@few
@given(st.integers(2, 6), st.integers(2, 6), st.integers(2, 6), st.integers(0, 30))
def test_classic_hiding_meets_both_senses_of_each_observer(quick, bonus, spot, listen, feet):
    table = quick("classic")
    table(f"pc Ash stealth {bonus:+}", f"npc Guard x2 spot {spot:+} listen {listen:+} distance {feet}")
    expected = d20.map(lambda face: beats_all(face, bonus, [spot - feet // 10, listen - feet // 10] * 2))
    assert table.odds("hide ash") == either(expected, "hidden", "visible")


@settings(max_examples=6)
@given(st.lists(st.integers(2, 3), min_size=2, max_size=3), st.integers(2, 3), st.integers(2, 3))
def test_several_classic_hiders_face_the_same_spot_and_listen(quick, bonuses, spot, listen):
    table = quick("classic")
    table(*people("pc", "P", "stealth", bonuses), f"npc Guard spot {spot:+} listen {listen:+}")

    @functools.cache
    def unnoticed(bonus, seen, heard):
        def one(face, theirs):
            return icepool.Die([0, 1]) if (face + bonus, bonus) == theirs else int((face + bonus, bonus) > theirs)

        return d20.map(lambda face: one(face, (seen, spot)) * one(face, (heard, listen)))

    hidden = icepool.map(lambda seen, heard: sum(unnoticed(b, seen, heard) for b in bonuses), d20 + spot, d20 + listen)
    assert table.odds("hide party") == exact(hidden)


@few
@given(st.lists(modifier, min_size=2, max_size=4), modifier)
def test_a_group_alone_and_against_one_shared_roll(quick, bonuses, theirs):
    table = quick("graded")
    table(*people("pc", "P", "stealth", bonuses), f"npc Guard perception {theirs:+}")
    assert table.odds("party stealth lv5") == how_many(d20 + bonus >= 10 for bonus in bonuses)
    shared = (d20 + theirs).map(lambda t: sum((d20 + bonus > t).if_else(1, 0) for bonus in bonuses))
    assert table.odds("party stealth vs guard perception") == exact(shared)
    assert table.odds("pa stealth lv5 x3") == how_many([d20 + bonuses[0] >= 10] * 3)


@given(modifier, st.lists(modifier, min_size=1, max_size=3), st.integers(10, 28))
def test_graded_hiding_moving_and_searching(quick, bonus, others, total):
    table = quick("graded")
    table(f"pc Ash stealth {bonus:+}", *people("npc", "G", "perception", others))
    assert table.odds("hide ash") == either(d20 + bonus > 10 + max(others), "hidden", "visible")
    table(f"set ash hidden {total}")
    assert table.odds("move ash 15ft") == either(kept(-1) + bonus > 10 + max(others), "hidden", "exposed")
    assert table.odds("search ga ash") == either(d20 + others[0] > total, "found", "missed")


@few
@given(modifier, level, st.integers(0, 6), st.integers(1, 4), st.none() | modifier, st.integers(-1, 1))
def test_a_graded_negotiation(quick, bonus, at, start, checks, insight, sway):
    table = quick("graded")
    table(f"pc Bo appeal {bonus:+}", f"npc Mara attitude {LADDER[start]} insight {insight or 0:+}")
    table(f"sway mara appeal {('none', 'adv', 'dis')[sway]}")
    weak, moderate, strong = LEVELS[at]
    needed = weak if insight is None else max(weak, 11 + insight)

    def step(place, total):
        move = (total >= moderate) + (total >= strong) if total >= needed else -(needed - total >= 5)
        return max(0, min(6, place + move))

    after = icepool.Die([start]).map(step, kept(sway) + bonus, repeat=checks).map(LADDER.__getitem__)
    assert table.odds(f"talk bo mara appeal {'bargain' if insight is None else 'deceive'} lv{at} x{checks}") == exact(
        after
    )


@few
@given(st.integers(-3, 25), st.integers(1, 3))
def test_a_classic_negotiation(quick, bonus, checks):
    table = quick("classic")
    table(f"pc Bo diplomacy {bonus:+}", "npc Odo attitude unfriendly")
    rows = ((20, 25, 35, 50), (5, 15, 25, 40), (-99, 1, 15, 30), (-99, -99, 1, 20), (-99, -99, -99, 1))
    after = icepool.Die([1]).map(lambda place, t: sum(t >= dc for dc in rows[place]), d20 + bonus, repeat=checks)
    ladder = ("hostile", "unfriendly", "indifferent", "friendly", "helpful")
    assert table.odds(f"talk bo odo diplomacy x{checks}") == exact(after.map(ladder.__getitem__))


@few
@given(st.lists(st.integers(-4, 8), min_size=1, max_size=3), st.integers(1, 5), st.booleans())
def test_the_rest_of_a_challenge(quick, bonuses, needs, shared):
    table = quick("graded")
    table(*people("pc", "P", "repair", bonuses), f"challenge Mill {needs} {'shared' * shared} lv5")

    def turn(state):
        won, who, *failures = state
        able = [n for n in range(len(bonuses)) if (sum(failures) if shared else failures[n]) < 3]
        if won >= needs or not able:
            return state
        who = next((n for n in able if n >= who), able[0])
        worse = [many + (n == who) for n, many in enumerate(failures)]
        return (d20 + bonuses[who] >= 10).map(lambda hit: (won + hit, who + 1, *(failures if hit else worse)))

    end = icepool.Die([(0, 0, *[0] * len(bonuses))]).map(turn, star=False, repeat=needs + 3 * len(bonuses))
    assert table.odds("attempt party mill repair") == either(
        end.map(lambda s: s[0] >= needs, star=False), "won", "lost"
    )


@few
@given(st.lists(modifier, min_size=1, max_size=3), st.integers(5, 9), st.integers(1, 5), st.booleans(), advantage)
def test_a_graded_march(quick, bonuses, done, hours, bad, pending):
    table = quick("graded")
    table(*people("pc", "P", "endurance", bonuses), f"hours {done}", f"weather {'bad' if bad else 'fair'}")
    table(f"set pa next-endurance {pending}")
    checks = sum(bad or hour > 8 for hour in range(done + 1, done + hours + 1))
    fails = [
        icepool.highest([icepool.Die([False]), *(kept(pending * (n == check == 0)) + b < 8 for check in range(checks))])
        for n, b in enumerate(bonuses)
    ]
    assert table.odds(f"march x{hours}") == how_many(fails)


@few
@given(st.lists(st.integers(0, 14), min_size=1, max_size=3), st.integers(1, 3))
def test_a_classic_march_in_the_cold(quick, saves, hours):
    table = quick("classic")
    table(*people("pc", "P", "sta 16 fortitude", saves), "hours 7", "weather bad")
    forced = [d20 + 3 < 12 + 2 * hour for hour in range(hours - 1)]

    def fails_save(bonus, dc):
        return d20.map(lambda face: face == 1 or (face != 20 and face + bonus < dc))

    fails = [icepool.highest([*forced, *(fails_save(save, 15 + hour) for hour in range(hours))]) for save in saves]
    assert table.odds(f"march x{hours}") == how_many(fails)


@given(st.integers(2, 6), st.integers(1, 12), st.integers(1, 5), st.sampled_from(["kh", "kl", "dh", "dl"]), modifier)
def test_dice_expressions(quick, many, sides, some, how, constant):
    some = min(some, many - 1)
    keep = some if how[0] == "k" else many - some
    picked = d(sides).highest(many, keep) if how in ("kh", "dl") else d(sides).lowest(many, keep)
    assert quick("graded").odds(f"roll {many}d{sides}{how}{some} - 2d4 {constant:+}") == exact(
        picked - 2 @ d4 + constant
    )


def test_one_roll_meets_three_sentries(quick):
    table = quick("classic")
    table("pc Rogue stealth +7", "npc Sentry x3 spot +4")
    assert round(float(table.odds("rogue stealth vs sentry spot")["win"]), 4) == 0.4254


@few
@given(modifier, advantage, st.integers(1, 3), st.sampled_from([4, 6, 8]), level)
def test_extra_dice_on_a_graded_check(quick, bonus, levels, many, sides, at):
    table = quick("graded")
    table(f"pc Ash arcana {bonus:+}")
    total = kept(levels) + bonus + many @ d(sides) - d4
    expected = total.map(lambda t: GRADES[sum(t >= dc for dc in LEVELS[at])])
    assert table.odds(f"ash arcana lv{at} {words(levels)} +{many}d{sides} -1d4:bane") == exact(expected)


@few
@given(modifier, st.integers(5, 30))
def test_extra_dice_do_not_overrule_a_natural_1_or_20_on_a_save(quick, bonus, dc):
    table = quick("classic")
    table(f"pc Ash fortitude {bonus:+}")
    saves = icepool.map(lambda face, extra: face == 20 or (face > 1 and face + bonus + extra >= dc), d20, 2 @ d(6))
    assert table.odds(f"ash fortitude dc{dc} +2d6") == either(saves, "success", "failure")


def test_no_question_of_a_hundred_hides_is_too_long_to_write(quick):
    table = quick("classic")
    table("pc Ash stealth +9", "npc Guard x20")
    once = table.odds("hide ash")["hidden"]
    numerator, denominator = table("? hide ash x100")["odds"]["100"].split("/")
    assert len(denominator) > 4_300
    assert (int(Decimal(numerator)), int(Decimal(denominator))) == (once**100).as_integer_ratio()
