"""What every use case stands on: the host folder, a transaction, the clock's arithmetic, and who is who."""
