"""Tools for the bench: for building, checking and tuning a prop outside a game."""
