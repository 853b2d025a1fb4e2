"""Any game, with no Python: a sheet from a file, dice on request, and a referee for the rest."""
