"""Apple's browsers install an app, and save a file, in ways of their own."""

from js import navigator


def is_installed() -> bool | None:
    """None in any other maker's browser."""
    standalone = getattr(navigator, "standalone", None)
    return standalone if isinstance(standalone, bool) else None


def is_mac() -> bool:
    """An iPad calls itself a Macintosh too."""
    return "Macintosh" in navigator.userAgent and not navigator.maxTouchPoints
