"""GM Screen. The terminal commands and the command language are public; every module is internal."""

__version__ = "0.1.0"
__all__ = ["__version__"]
