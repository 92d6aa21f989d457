"""Notes, house rules and edits of the log in words."""

from gmscreen.model.actions import Action

TITLES = {
    Action.NOTE: "Note",
    Action.RENAME_CAMPAIGN: "The campaign is now {subject}",
    Action.RESTORE: "Restored the backup of {subject}",
    Action.HOUSE_RULES: "House rules changed",
    Action.UNDO: "Undone: {subject}",
    Action.REDO: "Redone: {subject}",
    Action.STRIKE: "Entry {about} struck out",
    Action.UNSTRIKE: "Entry {about} restored",
    Action.REMARK: "Note on entry {about}",
    Action.CORRECT: "Entry {about} corrected",
    Action.RETRACT: "Entry {about} retracted",
    Action.TITLED: "{subject}",
}
