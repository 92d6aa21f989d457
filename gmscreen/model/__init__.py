"""The campaign and its log: frozen records, linked by id."""
