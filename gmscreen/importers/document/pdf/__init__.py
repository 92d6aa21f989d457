"""Reading a PDF as a `Document`. `reading` is the way in."""
