"""Times `hanoi-edu mark` on a class that has done lesson 2. Give the class's size, or get 120.

It fails above 2.5 seconds a submission, which is 5 minutes for 120, or if memory grows. Linux only.
"""

import csv
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

sys.path.append(str(Path(__file__).parents[1]))

import nbformat
from lessons import cells_of, lesson, tasks_of

SECONDS_EACH = 2.5
ONE_LOOPS_IN = 20


def submission(number):
    """Lesson 2 with its stored pictures. Of its answers, a tenth are untouched, a fifth wrong."""
    chance, answers = random.Random(number), {}
    for task in tasks_of(lesson(2)):
        right = task.solution
        wrong = re.sub(r"return (?=\S)", "", right)
        if not right.startswith("def"):
            wrong = "answer = [0]"
        elif wrong == right:
            wrong = right.replace("print(", "abs(")
        if text := chance.choices([right, wrong, None], [7, 2, 1])[0]:
            answers[task.cell] = f"{text}\n{task.check}"
    notebook = nbformat.v4.new_notebook(cells=nbformat.from_dict(cells_of(lesson(2))))
    for cell in notebook.cells:
        cell.source = answers.get(cell.source, cell.source)
    if number % ONE_LOOPS_IN == ONE_LOOPS_IN - 1:
        notebook.cells.insert(5, nbformat.v4.new_code_cell("while True:\n    pass"))
    return notebook


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def main(size):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(size):
            nbformat.write(submission(number), f"{folder}/s_{1000 + number}_5000_lesson.ipynb")
        start, memory = time.monotonic(), []
        command = [sys.executable, "-m", "hanoi_edu", "mark", folder, "--out", f"{folder}/out"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                if line.startswith("Marked") and len(memory) < size - 1:
                    memory.append(megabytes(process))
        seconds, used = time.monotonic() - start, getrusage(RUSAGE_CHILDREN)
        with open(f"{folder}/out/marks.csv", encoding="utf-8-sig") as table:
            totals = [int(row["total"]) for row in csv.DictReader(table)]
    early, late = memory[len(memory) // 5], memory[-1]
    print(f"{len(totals)} submissions in {seconds:.0f} s, with {sum(totals)} marks in all")
    print(f"{(used.ru_utime + used.ru_stime) / size:.1f} processor seconds each")
    print(f"The command took {early:.0f} MB after a fifth of them, and {late:.0f} MB at the end")
    print(f"The largest process took {used.ru_maxrss / 1024:.0f} MB")
    return len(totals) == size and seconds < SECONDS_EACH * size and late < 1.2 * early


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 120))
