"""A campaign's chronicle: `record` reads it from the log, and `pages` writes it for one readership."""
