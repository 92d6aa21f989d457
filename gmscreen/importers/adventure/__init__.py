"""Reading an adventure's prose into rooms. `reading` is the way in."""
