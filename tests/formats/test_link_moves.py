"""Links with moves: whatever is written reads back, and whatever is read opens or is refused."""

from functools import reduce
from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

import fan
from fan.formats.codec import board_code
from fan.formats.links import Link, parse_link
from fan.formats.notation import variant_named
from fan.modes.addresses import open_link
from tests.boards import hasty_game
from tests.formats.test_fuzz import damaged, fuzz, value_of
from tests.modes.table import Table
from tests.saves.device import Device

GAMES = st.sampled_from([*fan.VARIANTS.values(), variant_named("la-belle-lucie,spaces=kings")])
COUNTS = st.none() | st.integers(0, 50)


@st.composite
def links(draw):
    """Of a review, a puzzle or a lesson, with legal moves."""
    variant, number = draw(GAMES), draw(st.integers(1, 10**6))

    def line():
        return tuple(hasty_game(variant, number, draw(st.integers(0, 9)), draw(COUNTS) or 0).moves)

    link = Link(
        variant, draw(st.sampled_from([str(number), board_code(fan.deal(variant, number))]))
    )
    if draw(st.integers(0, 3)) == 0:
        link = Link(variant, puzzle=link.code, played=line() or None)
    if not link.puzzle or draw(st.booleans()):
        link = link._replace(moves=line(), own=draw(st.booleans()), at=draw(COUNTS))
        link = link._replace(seconds=draw(COUNTS), line=line() if draw(st.booleans()) else None)
        link = link._replace(helped=draw(st.booleans()), mistakes=draw(COUNTS))
    if draw(st.integers(0, 3)) == 0:
        link = link._replace(why=line(), step=draw(COUNTS))
    return link


def opened(link):
    """A page that has followed the link, and on which no search has run. None if it refuses."""
    table = Table(Device(), "?game=fan&deal=2").play("AS-F")
    table.host.is_broken = True
    is_open = value_of(lambda: open_link(table.modes, link) or True)
    assert table.scene.position.variant in (link.variant, fan.FAN)
    assert table.session.saved_round(fan.FAN, "2").node.move_count == 1
    return table if is_open else None


@fuzz(60)
@given(links(), st.sampled_from(["", ".", ").", "”", "&utm_source=x", "#top"]))
def test_a_link_reads_back_however_a_messenger_has_passed_it_on(link, ending):
    for text in (str(link), quote(str(link), safe="?&="), str(link).lower()):
        assert parse_link(text + ending) == link


@fuzz(40)
@given(links().filter(lambda link: not link.puzzle and link.why is None))
def test_a_shared_game_opens_at_its_move_and_counts_for_nothing(link):
    table = opened(link)
    start = table.modes.top.node.root.position
    assert board_code(start) == link.code or start == fan.deal(link.variant, int(link.code))
    assert table.position == reduce(fan.play, (link.line or link.moves)[: link.at], start)
    assert opened(parse_link(table.address)).position == table.position
    assert table.session.shelf_for(link.variant).records().keys() <= {"2"}


@fuzz(150)
@given(links().map(str).flatmap(damaged))
def test_a_damaged_link_opens_or_is_refused_in_words_and_loses_no_game(text):
    if link := value_of(parse_link, text):
        assert parse_link(str(link)) == link
        opened(link)


@fuzz(60)
@given(links(), links(), st.sampled_from(["moves", "line", "played", "why"]))
def test_so_does_one_with_the_moves_of_another_game(link, other, field):
    opened(link._replace(**{field: other.moves or other.played}))
