"""Charts: what to draw is worked out without pyqtgraph, which is loaded only to draw it."""
