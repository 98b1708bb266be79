"""The two ways in which input can be wrong. Their messages are fit to show to a player."""

_LONGEST_QUOTE = 24


class NotationError(ValueError):
    """The input is malformed: it is no card, move, board, link or deal number."""


class IllegalMoveError(ValueError):
    """The move is well formed, but the rules refuse it in this position."""


def quoted(text: str) -> str:
    """A user's text, cut short and made printable for a message."""
    shown = printable(text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def printable(text: str) -> str:
    """Without anything that would steer a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
