"""The PCs and NPCs: adding, importing, editing and removing them."""
