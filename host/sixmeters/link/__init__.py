"""Finding props and keeping them in step with the game."""
