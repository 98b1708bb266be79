"""A row of figures, as Statistics and the calendar show them."""

from collections.abc import Mapping

from web.browser.dom import by_id, make


def show_figures(place: str, figures: Mapping[str, str]) -> None:
    tiles = (make("div", make("dt", name), make("dd", value)) for name, value in figures.items())
    by_id(place).replaceChildren(*tiles)
