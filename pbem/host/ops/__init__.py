"""Looking after the host: backups, moves and health checks."""
