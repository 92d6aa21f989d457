"""The parts that verbs are built from: reading a typed line word by word, and the nouns that many verbs take."""
