"""What is best: the objectives, their tables, and the look-ups. Only this folder calls a kernel."""
