"""Running a campaign: its players, deadlines, turns and rulings."""
