"""The only modules, besides the entry scripts, that import a board's own."""
