"""Finds the browsers that tests and benchmarks drive, and installs them where it can."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from buildkit.project import VENV_PYTHON
from buildkit.steps import BuildError, run
from buildkit.toolchain import python_tool

CHROMIUM_SETTING = "CLOSECALL_CHROMIUM"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
ASK_PLAYWRIGHT = (
    "from playwright.sync_api import sync_playwright\n"
    "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
)


def find_chromium() -> str | None:
    """The Chromium named by the setting, or else on PATH, or else downloaded by Playwright."""
    if setting := os.environ.get(CHROMIUM_SETTING):
        if found := shutil.which(setting):
            return found
        raise BuildError(f"{CHROMIUM_SETTING} is set to {setting}, which is not a program.")
    on_path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return on_path or shutil.which(
        subprocess.check_output([VENV_PYTHON, "-c", ASK_PLAYWRIGHT], text=True).strip()
    )


def install_chromium() -> None:
    """Make sure that `find_chromium` finds one, or raise BuildError with the fix."""
    if find_chromium():
        return
    try:
        python_tool("playwright", "install", "--no-shell", "chromium")
        if _can_use_apt():
            python_tool("playwright", "install-deps", "chromium")
    except BuildError:
        _try_apt("chromium")
    if not find_chromium():
        raise BuildError(
            "The browser tests need Chromium, and it could not be installed. Install Chromium or Chrome "
            f"(on Debian: sudo apt-get install chromium), or set {CHROMIUM_SETTING} to its path."
        )


def has_webkit() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


def install_webkit() -> None:
    """Install WebKitGTK if that is possible here. Its test reports when it is missing."""
    if not has_webkit():
        _try_apt("webkit2gtk-driver", "xvfb")


def _can_use_apt() -> bool:
    return Path("/etc/debian_version").exists() and os.geteuid() == 0


def _try_apt(*packages: str) -> None:
    if _can_use_apt():
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120")
        with suppress(BuildError):
            run(*apt, "update")
        with suppress(BuildError):
            run(*apt, "install", "--no-install-recommends", *packages)
