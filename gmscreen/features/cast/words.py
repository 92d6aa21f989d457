"""Changes to the cast in words."""

from gmscreen.model.actions import Action

TITLES = {
    Action.JOIN: "{who} <joins|join> the {subject}[ “{detail}”]",
    Action.EDIT: "{whom}: {said}",
    Action.EDIT_KIND: "The kind {subject} is edited",
    Action.RENAME: "{whom} is now {subject}",
    Action.DUPLICATE: "{who} is a copy of {whom}",
    Action.SEAT: "{who} sits {detail}[ {whom}]",
    Action.REMOVE: "{whom} removed",
    Action.BRING_BACK: "{who} is back",
    Action.ENTER: "{who}: in {subject}",
    Action.LEAVE: "{who}: out of {subject}",
    Action.IMPORT: "Imported {subject}",
}
