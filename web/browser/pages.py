"""A game's own page, such as `fr/box-fan/`, whose path stands for the `game=` of a query."""

import re

from js import document, location

from fan.games import VARIANTS


def read_query() -> str:
    """The address from its `?` on, as the root page would have it."""
    _, game = _folder_and_game()
    fields = str(location.search).removeprefix("?")
    if game and not re.search("(^|&)game=", fields):
        fields = f"game={game}&{fields}"
    return f"?{fields}{location.hash}"


def address_for(game: str, query: str) -> str:
    """Where this tab shows `query`, with `game` on the table. A game's page follows the game."""
    folder, page = _folder_and_game()
    if not page:
        return f"{location.pathname}{query}"
    fields = [field for field in query[1:].split("&") if field not in ("", f"game={game}")]
    if game not in VARIANTS:  # house rules have no page
        return f"{folder}?{'&'.join([f'game={game}', *fields])}"
    return f"{folder}{game}/{'?' if fields else ''}{'&'.join(fields)}"


def shared_address(query: str) -> str:
    """A link to pass on, which is the same from every page and in every language."""
    return f"{_root()}{query}"


def _root() -> str:
    return re.sub(r"[^/?#]*([?#].*)?$", "", document.baseURI, count=1)


def _folder_and_game() -> tuple[str, str | None]:
    """The address of the root or of a language's folder, and the game whose page this is."""
    path = f"{location.origin}{location.pathname}".removesuffix("index.html")
    folder, _, name = path.removesuffix("/").rpartition("/")
    return (f"{folder}/", name) if name in VARIANTS and path != _root() else (path, None)
