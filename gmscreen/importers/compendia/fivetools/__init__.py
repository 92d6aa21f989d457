"""The JSON of 5etools: bestiaries, spell lists and homebrew files that hold both."""
