"""A turn, day by day: who goes with whom, and how each works through his plan."""
