"""Reads and runs the hanoi-edu command. Imports are late, so that `solve` loads no Jupyter."""

import argparse
import errno
import io
import os
import re
import shutil
import sys
from itertools import count
from pathlib import Path
from typing import NoReturn

from hanoi_edu.classroom import move_lists
from hanoi_edu.puzzle import MOST_DISKS

FOLDER = "hanoi-lessons"
STYLES = {"numbers": move_lists.numbers, "letters": move_lists.letters}
INTERRUPTED = 130  # the shell's exit status for Ctrl+C
PLAN_HELP = "a lecture plan: a text file, or the name of one in the teaching guide"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def build_parser() -> Parser:
    description = "A course on recursion. With no command, it opens the lessons."
    parser = Parser("hanoi-edu", description=description)
    parser.add_argument("--version", action="store_true", help="print the version, and stop")
    commands = parser.add_subparsers(dest="command", required=True)

    def add_opener(name: str, purpose: str) -> Parser:
        opener = commands.add_parser(
            name,
            help=purpose,
            usage="%(prog)s [FOLDER] [options] [JupyterLab options]",
            description=f"Copy the lessons that FOLDER (default {FOLDER}) lacks, and {purpose}.",
            allow_abbrev=False,
        )
        # JupyterLab's own ways to name the folder.
        opener.add_argument("--notebook-dir", "--ServerApp.root_dir", help=argparse.SUPPRESS)
        opener.set_defaults(plan=None)
        return opener

    add_opener("lab", "open the lessons in JupyterLab")
    add_opener("present", "open them as live slides").add_argument("--plan", help=PLAN_HELP)

    copy = commands.add_parser("copy", help="only copy the lessons, to hand out or open elsewhere")
    copy.add_argument("folder", metavar="FOLDER", nargs="?", help=f"where to (default {FOLDER})")

    export = commands.add_parser("export", help="write slides and pages that need no Python")
    export.add_argument("out", metavar="OUT", help="the folder to write to")
    export.add_argument("--plan", help=PLAN_HELP)
    purpose = "also write OUT/live, where the lessons run in the browser"
    export.add_argument("--live", action="store_true", help=purpose)

    mark = commands.add_parser("mark", help="mark the notebooks that a class has handed in")
    mark.add_argument("submissions", metavar="SUBMISSIONS", help="a folder or a zip")
    mark.add_argument("--out", required=True, help="the folder for marks.csv and feedback/")

    for command in (copy, export, mark):
        command.add_argument("--from", dest="source", metavar="FOLDER", help="your own lessons")
    for command in (copy, export):
        purpose = "leave out the solutions and the speaker's cues"
        command.add_argument("--no-solutions", dest="solutions", action="store_false", help=purpose)

    solve = commands.add_parser("solve", help="print the moves")
    disks = f"0 to {MOST_DISKS} disks, or - to read it (default 5)"
    solve.add_argument("n", metavar="N", nargs="?", default="5", help=disks)
    solve.add_argument("--style", choices=STYLES, default="numbers")
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and return its exit status. A failure is one sentence, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a code page, which lacks the letters of many names.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError) as error:
        if not is_a_closed_pipe(error):
            print(f"hanoi-edu: {in_words(error)}", file=sys.stderr)
            return 1
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def is_a_closed_pipe(error: Exception) -> bool:
    """Whether nobody reads the output any more. Windows calls that an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL)
    return isinstance(error, OSError) and error.errno in codes and not error.filename


def in_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"I cannot use {error.filename} ({error.strerror})."
    return str(error)


def run(arguments: list[str]) -> None:
    if "--version" in arguments:
        from importlib.metadata import version

        print(f"hanoi-edu {version('hanoi-edu')}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["lab", *arguments]
    parser = build_parser()
    options, rest = parser.parse_known_args(arguments)
    if options.command in ("lab", "present"):
        open_lessons(options, rest)
    elif rest:
        parser.error(f"I do not understand {' '.join(rest)}.")
    elif options.command == "copy":
        copy_lessons(options.folder, options.solutions, source_folder(options.source))
    elif options.command == "export":
        from hanoi_edu.classroom.export import export

        out, source = path_called(options.out), source_folder(options.source)
        export(out, source, options.solutions, options.plan, live=options.live)
    elif options.command == "mark":
        from hanoi_edu.classroom.marking.command import mark

        source = source_folder(options.source)
        mark(path_called(options.submissions), path_called(options.out), source)
    else:
        print_moves(sys.stdin.readline() if options.n == "-" else options.n, options.style)


def open_lessons(options: argparse.Namespace, rest: list[str]) -> None:
    from hanoi_edu.classroom.lab import launch
    from hanoi_edu.classroom.plans import read_plan

    names, for_jupyter = split_off_folders(rest)
    if options.notebook_dir:
        names.append(options.notebook_dir)
    if len(names) > 1:
        raise ValueError(f"Name one folder, not {' and '.join(names)}.")
    folder = copy_lessons(names[0] if names else None)
    plan = read_plan(options.plan, folder) if options.plan else []
    print("Starting JupyterLab. Press Ctrl+C twice here to stop it.", flush=True)
    launch(folder, for_jupyter, presenting=options.command == "present", plan=plan)


def split_off_folders(words: list[str]) -> tuple[list[str], list[str]]:
    """Sort the words into names of folders, and JupyterLab's options with their values."""
    from jupyter_server.serverapp import aliases
    from jupyterlab.labapp import LabApp

    known = {*LabApp.flags, *LabApp.aliases, *aliases, "help-all"}
    folders, options = [], []
    value_is_due = False
    for word in words:
        if word.startswith("-"):
            name = word.lstrip("-").partition("=")[0]
            # JupyterLab would only warn, and would take the folder for the option's value.
            if name not in known and "." not in name:
                raise ValueError(f"{word} is not an option of this command, or of JupyterLab.")
            options.append(word)
            value_is_due = "=" not in word and name not in LabApp.flags
        elif value_is_due:
            options.append(word)
            value_is_due = False
        else:
            folders.append(word)
    return folders, options


def path_called(name: str) -> Path:
    """The full path that the user means."""
    path = os.path.expanduser(name)
    if path.startswith("~"):
        raise ValueError(f"I find no home folder for {name}. For one inside yours, start with ~/")
    return Path(os.path.realpath(path))


def lesson_folder(name: str) -> Path:
    if name.endswith(".ipynb"):
        raise ValueError(f"{name} is a notebook. Name the folder that holds it.")
    return path_called(name)


def source_folder(name: str | None) -> Path | None:
    """The folder that --from names, if it was given."""
    if name is None:
        return None
    from hanoi_edu.classroom.copies import notebooks_in

    folder = lesson_folder(name)
    if not notebooks_in(folder):
        raise ValueError(f"There is no notebook in {folder}.")
    return folder


def copy_lessons(name: str | None, solutions: bool = True, source: Path | None = None) -> Path:
    """Copy what the folder lacks, unless it is a hand-out, and say what was done."""
    from hanoi_edu.classroom import copies, handouts

    whole_course = solutions and source is None
    if name is None:
        may_be_here = whole_course and not os.path.lexists(FOLDER)
        name = "." if may_be_here and copies.handouts_in(copies.notebooks_in(Path())) else FOLDER
    folder = lesson_folder(name)
    present = copies.notebooks_in(folder)
    given = copies.handouts_in(present or folder.glob("[!.]*/*.ipynb"))
    others = [] if solutions else [path for path in present if given.get(path.name, True)]
    if telling := [path for path in others if handouts.has_answers(copies.read(path))]:
        raise ValueError(
            f"{telling[0]} holds solutions or cues, and I never overwrite a lesson. "
            "Name a new folder for the hand-out."
        )
    solutions &= all(given.values())
    stays_as_given = bool(given) and whole_course
    try:
        copies.require_writable(folder)  # Even with nothing to copy, the learner must save.
        copied = [] if stays_as_given else copies.copy_missing(folder, solutions, source)
    except OSError as error:
        raise OSError(
            f"I cannot keep your lessons in {folder} ({error.strerror}). "
            "Name a folder that you can write to, as in: hanoi-edu lab ~/hanoi-lessons"
        ) from None
    if stays_as_given:
        print(f"Your lessons are in {folder} (0 newly copied: {min(given)} is a hand-out).")
        return folder
    print(f"Your lessons are in {folder} ({len(copied)} newly copied).")
    if source and copied:
        print(f"Copied: {', '.join(copied)}")
    if damaged := copies.damaged_in(folder):
        print(f"I cannot read {', '.join(damaged)}. For a fresh copy, rename it and start again.")
    if older := copies.older_in(folder, source):
        copy = "copy" if solutions else "copy --no-solutions"
        origin = f' --from "{source}"' if source else ""
        print(
            f"There is a newer edition of {', '.join(older)}. To get it beside your own, run: "
            f'{this_command()} {copy}{origin} "{unused_folder_in(folder)}"'
        )
    return folder


def this_command() -> str:
    """What to type to run hanoi-edu. After the README's set-up it is not on PATH."""
    if shutil.which("hanoi-edu"):
        return "hanoi-edu"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m hanoi_edu"


def unused_folder_in(folder: Path) -> Path:
    candidates = (folder / f"edition-{number}" for number in count(2))
    return next(path for path in candidates if not path.exists())


def print_moves(text: str, style: str) -> None:
    if not re.fullmatch(r"\s*\d{1,9}\s*", text) or int(text) > MOST_DISKS:
        raise ValueError(
            f"N must be a whole number from 0 to {MOST_DISKS}, not {text.strip()[:40]!r}."
        )
    sys.stdout.writelines(STYLES[style](int(text)))
