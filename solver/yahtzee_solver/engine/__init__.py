"""What is best: the goals, their tables, and the look-ups. Only this folder calls a kernel."""
