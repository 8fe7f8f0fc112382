"""Compiles the modules that a lesson starts with, which a browser would compile on every visit.

Bytecode belongs to one version of Python, so this runs in Pyodide, under Node.js, as the site is
built. The site's folder `python` is mounted at /site.
"""

import py_compile
import shutil
import site
import sys
from pathlib import Path

FOLDER, STDLIB, COURSE = Path("/site"), Path("/tmp/stdlib"), Path("/tmp/course")
INSTALLED = Path(site.getsitepackages()[0])
ZIPPED = next(path for path in sys.path if path.endswith(".zip"))

shutil.unpack_archive(FOLDER / "python_stdlib.zip", STDLIB)
shutil.unpack_archive(FOLDER / "course.zip", COURSE)
for archive in [*FOLDER.glob("*.whl"), FOLDER / "course.zip"]:
    shutil.unpack_archive(archive, INSTALLED, "zip")
exec("import piplite, pyodide_kernel", {})
sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # The kernel would hide an error.
exec("from hanoi_edu import *\nimport hanoi_edu.drawing", {})

for module in list(sys.modules.values()):
    file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
    if file.suffix == ".py" and file.is_relative_to(ZIPPED):
        source = STDLIB / file.relative_to(ZIPPED)
        bytecode = source.with_suffix(".pyc")
    elif file.suffix == ".py" and file.is_relative_to(INSTALLED):
        source = file
        bytecode = COURSE / Path(module.__spec__.cached).relative_to(INSTALLED)
    else:
        continue
    if source.exists():  # A module may have two names.
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), str(bytecode), str(file), True, invalidation_mode=unchecked)
        source.unlink()

shutil.make_archive(str(FOLDER / "python_stdlib"), "zip", STDLIB)
shutil.make_archive(str(FOLDER / "course"), "zip", COURSE)
