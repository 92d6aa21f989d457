"""Collections of fifth-edition creatures and spells: 5etools, Fight Club, and spells as Markdown or HTML."""
