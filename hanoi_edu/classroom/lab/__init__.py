"""Starts JupyterLab on a folder of lessons, with settings of its own that live in that folder."""

import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from hanoi_edu.classroom.copies import notebooks_in
from hanoi_edu.classroom.lab.private_token import token_kept_private
from hanoi_edu.classroom.plans import Stretch

HERE = Path(__file__).parent


def launch(
    folder: Path, options: list[str], presenting: bool, plan: Sequence[Stretch] = ()
) -> None:
    """Run JupyterLab until it is stopped, for a student or with the slides."""
    own = folder / ".hanoi-edu" / ("present" if presenting else "lab")
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # The kernel must be the Python that has hanoi_edu.
    from jupyterlab.labapp import LabApp

    extensions = HERE / ("extensions" if presenting else "student_extensions")
    settings = {
        "ServerApp.root_dir": folder,
        "LabApp.app_settings_dir": HERE / "settings",
        "LabApp.user_settings_dir": own / "settings",
        "LabApp.workspaces_dir": own / "workspaces",
        "ServerApp.contents_manager_class": "hanoi_edu.classroom.lab.saving.StillsManager",
        "ServerApp.kernel_spec_manager_class": "hanoi_edu.classroom.lab.kernels.ReadyKernels",
        "LabApp.extra_labextensions_path": extensions,
        "LabApp.labextensions_url": _address_of(extensions),
    }
    arguments = [f"--{name}={value}" for name, value in settings.items()]
    names = [stretch.lesson for stretch in plan] or [path.name for path in notebooks_in(folder)]
    # Later visits open where the learner left off.
    if names and (presenting or not (own / "workspaces").exists()):
        arguments.append(f"--LabApp.default_url=/lab/tree/{quote(names[0])}")
    if presenting:
        _hand_to_the_slides(plan, own)
    with token_kept_private() as more:
        LabApp.launch_instance(argv=[*arguments, *more, *options])


def _address_of(extensions: Path) -> str:
    """Make an address that changes with the files, since a browser keeps them for a year."""
    files = sorted(path for path in extensions.rglob("*") if path.is_file())
    checksum = zlib.crc32(b"".join(path.read_bytes() for path in files))
    return f"/lab/extensions-{checksum:x}"


def _hand_to_the_slides(plan: Sequence[Stretch], own: Path) -> None:
    """Write the plan to labconfig/page_config.json, which JupyterLab puts into its page."""
    (own / "labconfig").mkdir(parents=True, exist_ok=True)
    content = json.dumps({"hanoiPlan": [asdict(stretch) for stretch in plan]})
    (own / "labconfig" / "page_config.json").write_text(content, encoding="utf-8")
    folders = [str(own), os.environ.get("JUPYTER_CONFIG_PATH", "")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
