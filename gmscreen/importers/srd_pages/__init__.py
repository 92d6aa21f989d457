"""The 3.5 SRD as web pages: its creatures and its spells."""
