"""A referee's mail: his words, his rulings, and the commands by which he runs a campaign from a phone."""
