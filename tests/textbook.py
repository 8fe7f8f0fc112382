"""The longest runs that textbooks set. The default limits must let each of them finish."""

BOARD = """
def is_safe(board, row, col):
    for i in range(col):
        if board[row][i] == 1:
            return False
    for i, j in zip(range(row, -1, -1), range(col, -1, -1)):
        if board[i][j] == 1:
            return False
    for i, j in zip(range(row, 8), range(col, -1, -1)):
        if board[i][j] == 1:
            return False
    return True
"""

PROGRAMS = {
    "queens in a list": """
def is_safe(queens, col):
    row = len(queens)
    for r in range(row):
        if queens[r] == col or abs(queens[r] - col) == row - r:
            return False
    return True
def place(queens, found):
    if len(queens) == 8:
        found.append(queens)
    for col in range(8):
        if is_safe(queens, col):
            place(queens + [col], found)
    return len(found)
CALL = place, [], []
""",
    "queens with all": """
def place(queens):
    if len(queens) == 8:
        return 1
    count = 0
    for col in range(8):
        if all(c != col and abs(c - col) != len(queens) - r for r, c in enumerate(queens)):
            queens.append(col)
            count += place(queens)
            queens.pop()
    return count
CALL = place, []
""",
    "queens on a board": f"""{BOARD}
def place(board, col):
    if col == 8:
        return 1
    count = 0
    for row in range(8):
        if is_safe(board, row, col):
            board[row][col] = 1
            count += place(board, col + 1)
            board[row][col] = 0
    return count
CALL = place, [[0] * 8 for _ in range(8)], 0
""",
    "a winding maze": """
rows = [" " * 25, "#" * 24 + " ", " " * 25, " " + "#" * 24] * 6
maze = [list(row) for row in rows[:21]]
def walk(row, col):
    if not (0 <= row < 21 and 0 <= col < 25) or maze[row][col] != " ":
        return False
    maze[row][col] = "*"
    if (row, col) == (20, 24):
        return True
    return walk(row - 1, col) or walk(row, col - 1) or walk(row, col + 1) or walk(row + 1, col)
CALL = walk, 0, 0
""",
}
