"""The examples in docs/checks.md give the verdicts that it quotes."""

import inspect
import re
from pathlib import Path

import pytest
from lessons import run_cell

from hanoi_edu import Exercise

PAGE = (Path(__file__).parents[2] / "docs" / "checks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n((?:> [^\n]*\n)+)", PAGE, re.DOTALL)


@pytest.mark.parametrize("code, quote", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_gives_its_verdict(code, quote):
    assert run_cell(code, {}).message == quote.replace("> ", "").strip()


def test_every_example_is_run_and_every_argument_is_listed():
    assert len(EXAMPLES) == PAGE.count("```python")
    assert all(f"| `{name}` |" in PAGE for name in inspect.signature(Exercise).parameters)
