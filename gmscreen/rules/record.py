import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. Defaults are left out of saves, so changing one changes the campaign format."""
