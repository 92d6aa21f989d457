"""Reading the wording of fifth-edition powers and spells, of 2014 and 2024, whatever layout they came in."""

from gmscreen.importers.fifth_powers.repertoire import read_repertoire
from gmscreen.importers.fifth_powers.spells import read_spell

__all__ = ["read_repertoire", "read_spell"]
