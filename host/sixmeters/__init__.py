"""The Sixmeters host. Only `sixmeters.testing` is public Python; all else may change."""
