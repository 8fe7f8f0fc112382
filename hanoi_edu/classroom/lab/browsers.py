"""Whether the user's browser can open the file through which Jupyter hands over its token."""

import platform
from pathlib import Path

SNAPS = Path("/snap/bin")
SNAP_BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi")


def browser_is_walled_off() -> bool:
    """A snap may not read hidden folders, and under WSL the browser runs in Windows.

    These get the token in the address. Others keep the file, which other users cannot read.
    """
    under_wsl = "microsoft" in platform.release().lower()
    return under_wsl or any((SNAPS / name).exists() for name in SNAP_BROWSERS)
