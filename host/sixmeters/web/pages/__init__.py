"""What each kind of page is told, and what it may ask for."""
