"""The editor in which a room's text is written as it will look, in Prep and in the Room alike."""
