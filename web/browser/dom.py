"""The few browser calls that every part of the page needs."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from js import Object, clearTimeout, console, document, setTimeout
from pyodide.ffi import create_proxy, to_js

Element = Any
Event = Any
_tasks: set["asyncio.Task[Any]"] = set()


def by_id(name: str) -> Element:
    return document.getElementById(name)


def options(**fields: object) -> Any:
    return to_js(fields, dict_converter=Object.fromEntries)


def listen(target: Element, event: str, handler: Callable[[Event], object]) -> None:
    """For the life of the page. Elements that come and go use `data-action` instead."""
    target.addEventListener(event, create_proxy(handler))


def make(tag: str, *children: Element | str, **attributes: str | None) -> Element:
    """A new element. Strings become text, never markup; `data_x` is the attribute `data-x`."""
    element = document.createElement(tag)
    element.append(*children)
    set_attributes(
        element, {name.strip("_").replace("_", "-"): v for name, v in attributes.items()}
    )
    return element


def set_attributes(element: Element, attributes: Mapping[str, str | None]) -> None:
    for name, value in attributes.items():
        if value is None:
            element.removeAttribute(name)
        else:
            element.setAttribute(name, value)


def spawn(job: Coroutine[Any, Any, object]) -> "asyncio.Task[Any]":
    task = asyncio.ensure_future(job)
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: "asyncio.Task[Any]") -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        import traceback

        console.error("".join(traceback.format_exception(error)))


class Timer:
    """Calls `callback` once after each `start`, unless it is stopped or started again first."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback = create_proxy(callback)
        self._handle = 0

    def start(self, milliseconds: float) -> None:
        self.stop()
        self._handle = setTimeout(self._callback, milliseconds)

    def stop(self) -> None:
        clearTimeout(self._handle)
