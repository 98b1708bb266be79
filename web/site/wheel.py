"""Hatch's hook for making a wheel: builds the site and packs it as fan/cli/static."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # `fan play` then builds from the checkout
            return
        sys.path.insert(0, self.root)
        from web.site import BuildError
        from web.site.assemble import build

        self._scratch = tempfile.TemporaryDirectory()  # removed when the hook is dropped
        site = Path(self._scratch.name, "site")
        try:
            build(site)
        except BuildError as error:
            sys.exit(str(error))
        build_data["force_include"][str(site)] = "fan/cli/static"
