"""The player's language, through gettext. English needs no catalogue.

A message is one whole sentence with named placeholders: `_("Move {number} lost.").format(...)`.
Only the page chooses a language, so the command, the worker and the Python API give English.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a message whose English serves two meanings."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a table that is built before the language is known. Show it with `_`."""
    return message
