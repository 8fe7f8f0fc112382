"""What the server changes in a notebook, and how it opens the browser."""

import os
import platform
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp
from samples import factorial

from hanoi_edu import predict, watch
from hanoi_edu.classroom.lab import launch, private_token
from hanoi_edu.classroom.lab.saving import WIDGET_VIEW, keep_only_stills


def notebook_of(*bundles):
    cells = [{"cell_type": "markdown"}, *({"outputs": [{"data": each}]} for each in bundles)]
    return {"cells": cells, "metadata": {"widgets": "state"}}


def test_our_live_views_are_dropped_and_other_widgets_are_kept():
    ours = [output._repr_mimebundle_() for output in (watch(factorial, 1), predict("?", answer=1))]
    theirs = {WIDGET_VIEW: {"model_id": "1"}, "text/plain": "IntSlider(value=0)"}
    mixed, only_ours = notebook_of(*ours, theirs), notebook_of(*map(dict, ours))
    keep_only_stills(mixed)
    keep_only_stills(only_ours)
    assert all("text/html" in bundle and WIDGET_VIEW not in bundle for bundle in ours)
    assert WIDGET_VIEW in theirs and mixed["metadata"] == {"widgets": "state"}
    assert only_ours["metadata"] == {}


@pytest.mark.parametrize(
    "release, snap, opens, in_sight",
    [
        ("6.8.0-generic", "code", True, False),
        ("6.8.0-generic", "firefox", True, True),
        ("5.15.1-microsoft-standard-WSL2", "code", False, False),
    ],
)
def test_the_token_stays_in_a_private_file_that_the_browser_can_read(
    release, snap, opens, in_sight, tmp_path, monkeypatch
):
    def serve(argv):
        assert not any("redirect_file" in option for option in argv)
        assert ("--ServerApp.open_browser=False" not in argv) == opens
        folders.extend(tmp_path.glob("hanoi-edu-*"))
        for folder in folders:
            assert os.environ["JUPYTER_RUNTIME_DIR"] == str(folder)
            assert os.name == "nt" or folder.stat().st_mode & 0o077 == 0

    folders = []
    (tmp_path / snap).touch()
    monkeypatch.setattr(private_token, "SNAPS", tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr(LabApp, "launch_instance", serve)
    monkeypatch.setattr(os, "environ", {})
    launch(tmp_path, [], presenting=False)
    assert len(folders) == in_sight and not any(folder.exists() for folder in folders)
