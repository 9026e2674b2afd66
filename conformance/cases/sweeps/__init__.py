"""Generated cases as data: the operations, how ranks run them, and what they should give."""
