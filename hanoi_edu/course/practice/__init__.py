"""The exercises of the practice notebook: one module for each part, in the notebook's order."""
