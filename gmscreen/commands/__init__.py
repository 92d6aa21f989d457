"""The command language: a typed line becomes the same request that a panel builds."""
