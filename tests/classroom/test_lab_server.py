"""What the server changes in a notebook, and how it opens the browser."""

import platform

import pytest
from jupyterlab.labapp import LabApp
from samples import factorial

from hanoi_edu import predict, watch
from hanoi_edu.classroom.lab import browsers, launch
from hanoi_edu.classroom.lab.contents import WIDGET_VIEW, keep_only_stills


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
    "release, snap, options, setting",
    [
        ("6.8.0-generic", "code", [], []),
        ("6.8.0-generic", "firefox", [], ["False"]),
        ("5.15.1-microsoft-standard-WSL2", "code", [], ["False"]),
        ("6.8.0-generic", "firefox", ["--ServerApp.use_redirect_file=True"], ["True"]),
    ],
)
def test_the_token_goes_in_the_address_only_if_the_browser_cannot_read_the_file(
    release, snap, options, setting, tmp_path, monkeypatch
):
    given = []
    (tmp_path / snap).touch()
    monkeypatch.setattr(browsers, "SNAPS", tmp_path)
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: given.extend(argv))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    launch(tmp_path, options, presenting=False)
    assert [each.split("=")[1] for each in given if "redirect_file" in each] == setting
