"""The targets of the rule sets that have one DC."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.sets import rule_set


@pytest.mark.parametrize("name", ["Classic", "Fifth"])
def test_a_dc_and_its_conditions(name):
    rules = rule_set(name.lower())
    wet = Target(dcs=(15,), shifts=(Modifier("wet", 2),))
    assert rules.target_at(15) == rules.flat_target(15) == Target(dcs=(15,))
    assert rules.thresholds(wet) == (17,)
    assert rules.describe(wet) == "DC 17 (15, +2 wet)"
    with pytest.raises(Refusal, match=f"{name} takes one DC"):
        rules.thresholds(Target(level=4))
