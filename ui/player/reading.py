"""Drawing read-aloud text, with its bold, italics and strike-through."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument

from gmscreen.players import cards

from .. import theme
from .canvas import HEIGHT, INNER_WIDTH, MARGIN, Canvas

_BOX = QRectF(MARGIN + 30, 60, INNER_WIDTH - 60, HEIGHT - 120)
_SIZES = range(64, 10, -2)


def draw_reading(canvas: Canvas, card: cards.ReadingCard) -> None:
    """As large as fits."""
    document = _document(card)
    document.setDocumentMargin(0)
    document.setTextWidth(_BOX.width())
    for size in _SIZES:
        canvas.use_font(size)
        document.setDefaultFont(canvas.painter.font())
        if document.size().height() <= _BOX.height():
            break
    canvas.painter.translate(_BOX.left(), _BOX.top() + max(0, _BOX.height() - document.size().height()) / 2)
    document.drawContents(canvas.painter)


def _document(card: cards.ReadingCard) -> QTextDocument:
    document = QTextDocument()
    cursor = QTextCursor(document)
    done = 0
    for stretch in card.styled:
        cursor.insertText(card.text[done : stretch.start], _look(()))
        cursor.insertText(card.text[stretch.start : stretch.end], _look(stretch.styles))
        done = stretch.end
    cursor.insertText(card.text[done:], _look(()))
    return document


def _look(styles: tuple[str, ...]) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(theme.dark("text"))
    look.setFontWeight(QFont.Weight.Bold if "strong" in styles else QFont.Weight.Normal)
    look.setFontItalic("em" in styles)
    look.setFontStrikeOut("s" in styles)
    return look
