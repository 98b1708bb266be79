"""What makes markup a page that runs: its policy, its styles, its scripts and its Python.

They go into the page itself, so that the first frame waits for no other file.
"""

from pathlib import Path

from web.site import BuildError
from web.site.languages.packs import Language
from web.site.project import digest, fill_in
from web.site.runtime import Runtime

_PYTHON = '<script type="py">from web.main import main; await main()</script>'


class Shell:
    def __init__(self, bundles: Path, runtime: Runtime, languages: list[Language]) -> None:
        packs = {language.code: language.script for language in languages if language.script}
        self._styles = (bundles / "app.css").read_text("utf-8")
        self._choice = fill_in(bundles / "choose-language.js", "self.__LANGUAGES", packs)
        self._paint = [
            (bundles / f"{name}.js").read_text("utf-8") for name in ("before-paint", "first-paint")
        ]
        self._loader = fill_in(bundles / "loader.js", "self.__RUNTIME", runtime._asdict())

    def around(self, markup: str, language: Language) -> str:
        choice = [*filter(None, [language.inline_script]), self._choice]
        styles = f"<style>{self._styles}</style>"
        places = {
            "<!-- build:head -->": self._policy([*choice, *self._paint, self._loader]),
            '<link rel="stylesheet" href="app.css">': styles + _scripts(choice),
            '<script src="first-paint.js"></script>': _scripts(self._paint),
            "<!-- build:runtime -->": _PYTHON + _scripts([self._loader]),
        }
        for place, content in places.items():
            if place not in markup:
                raise BuildError(f"index.html must contain {place}")
            markup = markup.replace(place, content)
        return markup

    def _policy(self, scripts: list[str]) -> str:
        def allow(*texts: str) -> str:
            return " ".join(f"'{digest(text.encode())}'" for text in texts)

        policy = [
            "default-src 'none'",
            # Pyodide and PyScript's worker evaluate strings; 'wasm-unsafe-eval' is not enough.
            f"script-src 'self' 'unsafe-eval' {allow(*scripts)}",
            "worker-src 'self' blob:",
            "img-src 'self' data:",
            "connect-src 'self' blob:",
            f"style-src {allow(self._styles)}",
            "font-src 'self'",
            "manifest-src 'self'",
            "base-uri 'self'",
            "form-action 'none'",
        ]
        return f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}">'


def _scripts(sources: list[str]) -> str:
    return "".join(f"<script>{source}</script>" for source in sources)
