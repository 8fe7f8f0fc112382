"""The pictures of the puzzle that the lessons use."""
