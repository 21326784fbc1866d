"""What a teacher takes away as files: the static site and the worksheets."""
