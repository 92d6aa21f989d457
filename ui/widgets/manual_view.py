"""Shows a page of the manual. It reads only the manual's own pictures, and follows no link by itself."""

import posixpath

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from gmscreen.folders import MANUAL

from .. import theme

_MARGIN = 12
_TABLE = '<table width="100%" cellspacing="0" cellpadding="5">'


def _style() -> str:
    line, accent, muted, control = (theme.colour(name).name() for name in ("divider", "accent", "muted", "control"))
    return f"""
        h2, h3 {{ margin-top: 20px; margin-bottom: 4px; }}
        p {{ margin-top: 8px; margin-bottom: 8px; }}
        li {{ margin-bottom: 4px; }}
        a {{ color: {accent}; text-decoration: none; }}
        table {{ border-collapse: collapse; }}
        td, th {{ border-bottom: 1px solid {line}; }}
        th {{ color: {muted}; text-align: left; }}
        code, pre {{ background-color: {control}; }}
        pre {{ white-space: pre-wrap; }}
    """


def _framed(picture: QImage) -> QImage:
    """Without a frame, a picture of a window would pass for part of this one."""
    framed = picture.convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(framed) as painter:
        painter.setPen(QPen(theme.colour("muted"), 2))
        painter.drawRect(framed.rect())
    return framed


class ManualView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The page")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the width holds still
        self.document().setDocumentMargin(_MARGIN)
        self._folder = ""
        self._html = ""
        self._anchor = ""

    def show_page(self, html: str, folder: str, anchor: str = "") -> None:
        """`folder` is where in the manual the page's own paths start."""
        self._html = html.replace("<table>", _TABLE)
        self._folder = folder
        self._anchor = anchor
        self._draw()

    def _draw(self) -> None:
        self.document().clear()  # It would keep the pictures at their old width.
        self.document().setDefaultStyleSheet(_style())
        self.setHtml(self._html)
        self.scrollToAnchor(self._anchor)

    def path_of(self, link: QUrl) -> str:
        return posixpath.normpath(posixpath.join(self._folder, link.path()))

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """A picture, no wider than the page."""
        picture = QImage(str(MANUAL / "images" / QUrl(name).fileName()))
        if picture.isNull():
            return picture
        ratio = self.devicePixelRatioF()
        width = min(picture.width(), self.viewport().width() - 2 * _MARGIN - 2)
        picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        picture = _framed(picture)
        picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            scrolled = self.verticalScrollBar().value()
            self._draw()
            if not self._anchor:
                self.verticalScrollBar().setValue(scrolled)
