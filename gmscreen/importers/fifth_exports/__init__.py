"""Fifth-edition characters exported as JSON. These files hold choices, so the totals are worked out here."""
