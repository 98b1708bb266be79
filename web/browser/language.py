"""The page's language. scripts/choose-language.js picks it before the first paint."""

from js import URL, document, history, location, window

from fan import language
from web.browser.storage import WebStorage

_CATALOGUE = "/language.mo"  # scripts/interpreter.js puts it there

_setting: str | None = None


def chosen() -> str:
    """The code of the language that the page is in."""
    return str(document.documentElement.lang)


def install() -> None:
    if chosen() != "en":
        from fan.language.catalogue import Catalogue

        with open(_CATALOGUE, "rb") as file:  # noqa: PTH123 (the page does without pathlib)
            language.use(Catalogue(file))


def is_changing() -> bool:
    """Whether the page is about to load again, in another language."""
    return bool(window.languageChoice.code != chosen())


def in_force(setting: str) -> str:
    """What Settings shows: the language that the address names, for as long as that outranks it."""
    return chosen() if window.languageChoice.isLinked else setting


def follow(setting: str) -> None:
    """The address outranks the setting that the page started with, but not a change of it."""
    global _setting
    if _setting is None and window.languageChoice.isLinked:
        _setting = setting
        _remember(setting)
    elif setting != _setting:
        choose(setting)


def choose(setting: str) -> None:
    """Loads the page again if `setting` asks for another language; "" asks for the browser's."""
    global _setting
    _setting = setting
    is_remembered = _remember(setting)
    choice = window.languageChoice
    code = choice.resolve(setting)
    if code != choice.code or choice.isLinked:
        _name_in_address("" if is_remembered else code)
    choice.isLinked = False
    if code != choice.code:
        choice.code = code  # so that it reloads once
        location.reload()


def mend_address() -> None:
    """An older entry of the history may still name a language that the player has since left."""
    choice = window.languageChoice
    if not choice.isLinked or choice.isAsked:
        _name_in_address(choice.code if choice.isLinked else "")


def _name_in_address(code: str) -> None:
    address = URL.new(window.languageChoice.plainAddress())
    if code:
        address.searchParams.set("lang", code)
    elif address.searchParams.has("lang"):
        address.searchParams.delete("lang")
    if address.href != location.href:
        history.replaceState(history.state, "", address.href)


def _remember(setting: str) -> bool:
    """The first paint cannot read the settings, so it reads this copy of one."""
    return WebStorage("localStorage").put("language", setting or None)
