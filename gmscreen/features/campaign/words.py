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


def rule_in_words(said: str) -> str:
    """Reword the log's “check.edge-die: 6”, which has the key that is typed, as “Check, edge die: 6”."""
    key, colon, value = said.partition(": ")
    table, dot, row = key.replace("-", " ").partition(".")
    return f"{table.capitalize()}, {row}: {value}" if colon and dot else said
