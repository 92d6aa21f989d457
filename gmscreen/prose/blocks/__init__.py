"""A room's two Markdown texts as the paragraphs that an editor shows, and back again without loss."""
