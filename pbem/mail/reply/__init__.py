"""Finding the sender's own lines in a reply."""
