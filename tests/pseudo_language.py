"""A made-up language that shows what is not translated, and what would not fit if it were.

Every letter of a message gets an accent and the whole grows by a third, so plain English on the
screen has no mark, and text that is cut off has no room for German.
"""

import re
import string

from babel.messages.catalog import Catalog

from web.site.languages import messages

# Greek by its tag, so that the browser writes no English dates.
CODE = "el-XA"
STRETCH = 0.35
_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{\{.*?\}\}|\{.*?\}|<.*?>|&\w+;)")


def stretched(message):
    owed = 0.0

    def grow(word):
        nonlocal owed
        owed += (len(word[0]) + word.string.startswith(" ", word.end())) * STRETCH
        extra, owed = divmod(owed, 1)
        return (word[0] + "a" * int(extra)).translate(_ACCENTED)

    parts = _KEPT.split(message)
    parts[::2] = [re.sub("[A-Za-z]+", grow, text) for text in parts[::2]]
    return "".join(parts)


def add_pseudo_language(project):
    catalogue = Catalog("en")
    catalogue.update(messages.extract(project), no_fuzzy_matching=True)
    for message in list(catalogue)[1:]:
        english = message.id
        message.string = (
            tuple(map(stretched, english)) if message.pluralizable else stretched(english)
        )
    messages.write(project.root / "fan" / "language" / f"{CODE}.po", catalogue)
