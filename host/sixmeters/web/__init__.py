"""The pages that people use during a game. They follow a ruleset's actions and views, whatever the game."""
