"""The checks, hints and solutions: one module a lesson."""
