"""One running game: inputs in, events out, and the journal that holds both."""
