from gmscreen.importers.document.comments import is_comment
from gmscreen.importers.document.writing import as_comment

__all__ = ["as_comment", "is_comment"]
