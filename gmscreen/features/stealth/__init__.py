"""Hiding, moving while hidden, being given away, and searching.

Where a new rule goes:

- It changes a Stealth roll or a search, or what comes of one: `sneaking`, in `plan` or `settle`.
- It changes who watches, or their rolls: `watchers`.
- It ends or changes hiding with no roll: `exposure`, built from the small changes in `noticing`.
- It follows from another feature's action, such as a wound or a march: in that feature's request, which calls
  `noticing.be_noticed`. Stealth imports none of those features.
- It differs between rule sets: add it to `gmscreen.rules.stealth.StealthRules`, and ask that from here.

The odds follow by themselves. `verbs` reads typed lines, `words` tells the GM what happened, `offers` suggests the next
step, `odds` gives each watcher's chance, and `story` is the recap. `gmscreen.model.hiding` says who is hidden
from whom.

A *hider* keeps the total of the last Stealth roll. A *watcher* is an enemy who could notice, and a *sense* is a skill
that it does so with. A *stance* is a way of hiding that changes the roll, such as running or sniping.
An *exposed* hider has been given away, but keeps the benefits until the action ends.
"""
