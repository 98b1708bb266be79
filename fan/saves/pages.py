"""Many small values, each about one board, kept a few hundred to a key."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from fan.engine.errors import NotationError
from fan.saves.fields import parse_json, to_json, typed
from fan.saves.keys import page_of
from fan.saves.store import Store


class Encodable(Protocol):
    def encode(self) -> object: ...


T = TypeVar("T", bound=Encodable)


class Pages(Generic[T]):
    """A value's name is its board's code, with anything else after a space."""

    def __init__(self, store: Store, prefix: str, decode: Callable[[object], T]) -> None:
        self._store, self._prefix, self._decode = store, prefix, decode

    def get(self, name: str) -> T | None:
        page = self._page(self._key(name))
        return self._sound([(name, page[name])]).get(name) if name in page else None

    def read(self, pages: str = "") -> dict[str, T]:
        """All the values on the pages whose numbers start so."""
        prefix = self._prefix + pages
        values: dict[str, T] = {}
        for rest in self._store.keys(prefix):
            values |= self._sound(self._page(prefix + rest).items())
        return values

    def update(self, values: Mapping[str, T | None]) -> None:
        """None removes a value."""
        pages: dict[str, dict[str, Any]] = {}
        for name, value in values.items():
            if (key := self._key(name)) not in pages:
                pages[key] = dict(self._page(key))
            if value is None:
                pages[key].pop(name, None)
            else:
                pages[key][name] = value.encode()
        with self._store.together():
            for key, page in pages.items():
                self._store.write(key, page or None)

    def _key(self, name: str) -> str:
        return self._prefix + page_of(name.partition(" ")[0])

    def _page(self, key: str) -> dict[str, Any]:
        try:
            return _parsed(self._store.text(key) or "{}")
        except (ValueError, NotationError):
            return self._store.read(key, lambda value: typed(value, dict, "page")) or {}

    def _sound(self, stored: Iterable[tuple[str, object]]) -> dict[str, T]:
        values = {}
        for name, value in stored:
            try:
                values[name] = self._decode(value)
            except NotationError:
                with self._store.together():
                    self._store.set_aside(self._prefix + name, to_json(value))
                    self.update({name: None})
        return values


@lru_cache(maxsize=8)  # every move looks at its game's result
def _parsed(text: str) -> dict[str, Any]:
    parse = parse_json if "[[" in text else json.loads  # which spares a sound page the check
    return typed(parse(text), dict, "page")
