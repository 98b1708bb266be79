"""A compiled catalogue, as the page and the build read it."""

from gettext import GNUTranslations


class Catalogue(GNUTranslations):
    def gettext(self, message: str) -> str:
        return _Sentence(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _Sentence(super().ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return _Sentence(super().pgettext(context, message))


class _Sentence(str):
    """A translator cannot see whether `{card:dative}` gets a name or "7♥", so both must work."""

    def format(self, *values: object, **fields: object) -> str:
        texts = {name: _Formless(text) for name, text in fields.items() if isinstance(text, str)}
        return super().format(*values, **fields | texts)


class _Formless(str):
    def __format__(self, form: str) -> str:
        return str(self)
