"""The parts of index.html that depend on the build: its policy, its links and its runtime."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path

from web.site import BuildError

PREVIEW = "preview.jpg"


def digest(content: bytes) -> str:
    """A hash as a policy and a request's integrity check spell it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def write_hashed(folder: Path, name: str, content: bytes) -> str:
    """With its hash in its name, a file is never mixed with another version or fetched twice."""
    stem, _, suffix = name.partition(".")
    hashed = f"{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
    folder.mkdir(exist_ok=True)
    (folder / hashed).write_bytes(content)
    return hashed


def fill_in(script: Path, placeholder: str, value: object) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return script.read_text("utf-8").strip().replace(placeholder, text)


def head(inline_scripts: list[str], inline_styles: str, preview_address: str | None) -> str:
    def allow(*texts: str) -> str:
        return " ".join(f"'{digest(text.encode())}'" for text in texts)

    policy = [
        "default-src 'none'",
        # Pyodide and PyScript's worker evaluate strings; 'wasm-unsafe-eval' is not enough.
        f"script-src 'self' 'unsafe-eval' {allow(*inline_scripts)}",
        "worker-src 'self' blob:",
        "img-src 'self' data:",
        "connect-src 'self' blob:",
        f"style-src {allow(inline_styles)}",
        "font-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    tags = [
        f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}">',
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="icon" href="icon.svg" type="image/svg+xml">',
        '<link rel="apple-touch-icon" href="icons/apple-touch-icon.png">',
    ]
    if preview_address:
        tags.append(f'<meta property="og:image" content="{escape(preview_address)}">')
    return "\n".join(tags)


def python(config: dict[str, object]) -> str:
    start = "from web.main import main; main()"
    return f"<script type=\"py\" config='{json.dumps(config)}'>{start}</script>"


def substitute(page: str, replacements: dict[str, str]) -> str:
    for old, new in replacements.items():
        if old not in page:
            raise BuildError(f"index.html must contain {old}")
        page = page.replace(old, new)
    return page
