"""What exists only for speed. A student can skip it: the tests hold it to the taught code."""
