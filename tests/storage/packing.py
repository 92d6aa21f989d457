"""Exporting a campaign in one call. The window does the two halves on two threads."""

from gmscreen.storage import archive


def pack(store, path, *, allow_gaps=False):
    archive.write(archive.saved_texts(store, allow_gaps=allow_gaps), store.attachments, path)
