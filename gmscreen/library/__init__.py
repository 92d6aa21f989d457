"""The creatures and spells that the GM's campaigns share."""
