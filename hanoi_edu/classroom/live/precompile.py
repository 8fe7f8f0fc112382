"""Installs the wheels into course.zip, and compiles the modules that a lesson starts with.

A browser would otherwise compile them on every visit. Bytecode belongs to one version of Python, so
this runs in Pyodide, under Node.js, with the site's folder `python` mounted at /site.
"""

import py_compile
import shutil
import site
import sys
from pathlib import Path

FOLDER, STDLIB = Path("/site"), Path("/tmp/stdlib")
INSTALLED = Path(site.getsitepackages()[0])
ZIPPED = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # Unpacking changes a file's date.

shutil.unpack_archive(FOLDER / "python_stdlib.zip", STDLIB)
for archive in [*FOLDER.glob("*.whl"), FOLDER / "course.zip"]:
    shutil.unpack_archive(archive, INSTALLED, "zip")
exec("import piplite, pyodide_kernel", {})
sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # The kernel would hide an error.
exec("from hanoi_edu import *\nimport hanoi_edu.drawing", {})

for module in list(sys.modules.values()):
    name = getattr(module, "__dict__", {}).get("__file__") or ""
    source = Path(name.replace(ZIPPED, str(STDLIB)))
    if source.is_relative_to(INSTALLED / "hanoi_edu"):  # A view may show its source.
        py_compile.compile(name, invalidation_mode=UNCHECKED)
    elif source.suffix == ".py" and source.exists():
        py_compile.compile(str(source), f"{source}c", name, True, invalidation_mode=UNCHECKED)
        source.unlink()

shutil.make_archive(str(FOLDER / "python_stdlib"), "zip", STDLIB)
shutil.make_archive(str(FOLDER / "course"), "zip", INSTALLED)
