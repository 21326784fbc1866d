"""Read a class's own files."""
