"""The content of the course: exercises, predictions, pictures and lecture plans."""
