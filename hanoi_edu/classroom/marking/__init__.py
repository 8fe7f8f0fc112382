"""`hanoi-edu mark`: runs a class's notebooks against the instructor's exercises."""
