"""The shape of the package, as docs/developing.md describes it."""

import ast
import re
from pathlib import Path

import pytest

import hanoi_edu

PACKAGE = Path(hanoi_edu.__file__).parent
FILES = sorted(PACKAGE.rglob("*.py"))
LAYERS = [
    {"errors"},
    {"scene", "puzzle"},
    {"solvers"},
    {"pictures", "tracing"},
    {"viewer", "exercises"},
    {"towers"},
    {"course", "drawing"},
    {"widgets"},
    {"classroom"},
    {"cli"},
    {"__init__", "__main__"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}
SMALL_HELPER = {"errors", "puzzle", "solvers", "scene", "pictures"}
USED_THROUGH_ITS_INIT = {"tracing", "viewer", "exercises", "towers"}
FURTHER_DOORS = [["tracing", module] for module in ("source", "bindings", "introspection")]


def part_of(file):
    return file.relative_to(PACKAGE).parts[0].removesuffix(".py")


def nodes_of(file):
    return ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def foreign_imports(file):
    """Each name that a file takes from another part, as in ["tracing", "Limits"]."""
    names = []
    for node in nodes_of(file):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import."
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    paths = [name.split(".")[1:] for name in names if name.startswith("hanoi_edu.")]
    return [path for path in paths if path[0] != part_of(file)]


@pytest.fixture(scope="module")
def imports():
    return [(file, path) for file in FILES for path in foreign_imports(file)]


def test_imports_run_one_way(imports):
    assert [(f, path) for f, path in imports if LAYER_OF[path[0]] >= LAYER_OF[part_of(f)]] == []


def test_the_small_helper_stands_alone(imports):
    used = {path[0] for file, path in imports if part_of(file) in SMALL_HELPER}
    assert used <= SMALL_HELPER


def test_a_folder_is_used_through_its_doors(imports):
    inside = [path for _, path in imports if path[0] in USED_THROUGH_ITS_INIT and len(path) > 2]
    assert [path for path in inside if path[:-1] not in FURTHER_DOORS] == []


@pytest.mark.parametrize("part", ["tracing", "scene", "viewer", "exercises"])
def test_the_general_parts_never_name_a_peg_or_a_disk(part):
    for file in (PACKAGE / part).rglob("*.py"):
        assert not re.findall(r"(?i)(?<![a-z])(?:peg|disk)", file.read_text(encoding="utf-8")), file


def test_every_module_says_its_job():
    silent = [file for file in FILES if not ast.get_docstring(next(nodes_of(file)))]
    assert silent in ([], [PACKAGE / "__main__.py"])


def test_each_public_name_loads():
    assert [getattr(hanoi_edu, name).__name__ for name in hanoi_edu.__all__] == hanoi_edu.__all__
