"""Which steps can be undone and redone. The steps themselves are in the log."""

from gmscreen.rules.record import Record


class History(Record, frozen=True):
    """Each holds the numbers of log entries, oldest first, and at most `limits.UNDO_STEPS` of them."""

    undoable: tuple[int, ...] = ()
    redoable: tuple[int, ...] = ()
