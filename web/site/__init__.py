"""The static build. Nothing here is shipped to the page, or installed."""


class BuildError(Exception):
    """The site cannot be built. The message is one line, fit to show as it is."""
