"""An evening in plain sentences. Each thing that happened is one thread, however many entries it took."""
