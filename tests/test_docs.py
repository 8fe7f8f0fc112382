"""The manual's examples run, and its links lead somewhere. Other tests run the remaining pages."""

import re
from pathlib import Path

import pytest
from lessons import code_of, run_cell

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/reference.md"])
def test_each_example_runs_and_shows_or_saves_a_picture(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        shown = run_cell(example, {})
        assert any(tmp_path.glob("*.png")) or "<img" in shown._repr_mimebundle_()["text/html"]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (file, anchor)


def test_each_file_that_a_developer_is_sent_to_is_there():
    named = re.findall(
        r"`([\w/]+\.(?:py|js|json))`", (ROOT / "docs/developing.md").read_text("utf-8")
    )
    folders = [ROOT / name for name in ("hanoi_edu", "tests", "tools")]
    files = [path.as_posix() for folder in folders for path in folder.rglob("*")]
    missing = [name for name in named if not any(file.endswith(f"/{name}") for file in files)]
    assert [name for name in missing if "NN" not in name] == []


def test_the_reference_lists_every_name_that_a_lesson_imports():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for lesson in (ROOT / "notebooks").glob("*.ipynb"):
        source = "\n".join(cell.source for cell in code_of(lesson))
        for names in re.findall(r"from hanoi_edu\S* import (\([^)]*|.*)", source):
            assert [name for name in re.findall(r"\w+", names) if name not in manual] == []
