"""Gets the lessons to a class: copies, JupyterLab, lecture plans and exported pages."""
