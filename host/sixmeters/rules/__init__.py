"""Game rules: pure, with dice and time passed in."""
