"""Tells the learner's code from Python's, from libraries', and from this package's."""

import os
import sys
import sysconfig
from types import CodeType, FrameType, ModuleType

from hanoi_edu.errors import PACKAGE

# Homebrew's Python loads its library from a folder that sysconfig does not name.
STANDARD_FOLDERS = {os.path.dirname(os.__file__), sysconfig.get_path("stdlib")}
NOT_THE_LEARNERS = (PACKAGE, "<frozen", *(folder + os.sep for folder in STANDARD_FOLDERS))


def is_library_file(file: str) -> bool:
    return file.startswith(NOT_THE_LEARNERS) or "-packages" in file


def is_learners_code(code: CodeType) -> bool:
    is_generated = code.co_name.startswith("__") and code.co_filename.startswith("<string>")
    return not is_generated and not is_library_file(code.co_filename)


def is_learners_frame(frame: FrameType, namespace: dict[str, object]) -> bool:
    """Say whether a frame runs the learner's code. The traced function's module always counts."""
    if frame.f_globals is namespace:
        return not frame.f_code.co_qualname.startswith("__create_fn__")  # made by @dataclass
    is_namedtuples = str(frame.f_globals.get("__name__")).startswith("namedtuple_")
    return not is_namedtuples and is_learners_code(frame.f_code)


def is_learners_module(module: ModuleType) -> bool:
    file = vars(module).get("__file__")
    return file is not None and not is_library_file(file)


def is_library_class(kind: type) -> bool:
    """Say whether a class is a library's. The course's are not: the learner uses their fields."""
    module = str(kind.__module__)
    if module == "__main__" or module.startswith("hanoi_edu"):
        return False
    file = getattr(sys.modules.get(module), "__file__", None)
    return is_library_file(file) if file else module in sys.builtin_module_names
