"""GM Screen. The terminal commands and the command language are public; every module is internal."""

__version__ = "0.2.0"
__all__ = ["__version__"]
