"""What is best: solving, the table, its file, and the look-ups."""
