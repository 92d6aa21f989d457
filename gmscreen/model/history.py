"""Which steps can be undone and redone. The steps themselves are in the log."""

from gmscreen.rules.record import Record


class History(Record, frozen=True):
    """The undo and redo stacks: log entry numbers, oldest first, at most `limits.UNDO_STEPS` in each."""

    undoable: tuple[int, ...] = ()
    redoable: tuple[int, ...] = ()
