"""The orders and rulings. One that both a player and the referee may give has both forms in one module."""
