"""Mail going out: queued in the transaction that causes it, and sent afterwards."""
