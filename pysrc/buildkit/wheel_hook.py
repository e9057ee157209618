"""Hatchling's hook: a wheel of closecall gets the built site inside, for `closecall serve` and `site`."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        # Hatchling loads this file by its path, so its package cannot be imported until now.
        sys.path.insert(0, str(Path(self.root) / "pysrc"))
        from buildkit.project import DIST
        from buildkit.site import build_site
        from buildkit.steps import BuildError

        try:
            build_site(Path(sys.executable))
        except BuildError as error:
            sys.exit(str(error))
        build_data["force_include"][str(DIST)] = "closecall/site"
