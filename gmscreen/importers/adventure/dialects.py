from gmscreen.importers.document.homebrewery import quote

__all__ = ["quote"]
