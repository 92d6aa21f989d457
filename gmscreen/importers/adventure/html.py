"""The HTML within a stat block's text, as Markdown."""

from gmscreen.importers.document import embedded_html


def without_html(text: str) -> str:
    return embedded_html.without_html(text, keeps_images=False)
