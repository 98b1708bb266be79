"""Whatever is given to a reader, the result is a value that reads back, or a clear error."""

import json

from hypothesis import given, seed, settings
from hypothesis import strategies as st

import fan
from fan import NotationError
from fan.engine.cards import DECK
from fan.formats.codec import board_code, board_of
from fan.formats.links import Link, parse_link
from fan.formats.notation import parse_deal_number
from fan.formats.reader import likelier_game
from tests.formats.test_reader import FORMS, SAMPLES, with_symbols, without_foundations

WORDS = "10 Foundations Fan empty Freecells: Deal: Redeals: Draws: ms deal= &puzzle= %2 null"
PIECES = st.sampled_from(
    [*map(str, DECK), *'\n\r\t :,-#.0123456789HCDSENRß²٣ſİ♥\0[]{}"%&=', *WORDS.split()]
) | st.text(max_size=3)
NONSENSE = st.lists(PIECES).map("".join) | st.text()
POSITIONS = st.sampled_from(SAMPLES)


def fuzz(examples):
    return lambda test: seed(1)(settings(max_examples=examples, deadline=None, database=None)(test))


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES | st.just("")) + text[at + draw(st.integers(0, 6)) :]
    return text


def value_of(read, *arguments):
    try:
        return read(*arguments)
    except NotationError as error:
        assert str(error).isprintable()
        assert 10 < len(str(error)) < 300
        return None


def check_whole(position):
    variant = position.variant
    cards = [card for pile in (*position.fans, position.cells) for card in pile if card]
    assert sorted(cards + list(filter(position.is_home, DECK))) == sorted(DECK)
    assert (len(position.fans), len(position.cells)) == (variant.fan_count, variant.cells)
    assert 0 <= position.redeals <= variant.redeals
    assert 0 <= position.draws <= variant.draws
    assert max(map(len, position.fans)) <= (variant.fan_limit or 52)
    assert board_of(variant, board_code(position)) == position
    assert fan.parse_board(variant, str(position)) == position


def as_json(text):
    fans = [line.split()[1:] for line in text.splitlines() if line.startswith(":")]
    return json.dumps({"tableau piles": fans}, indent=1)


@fuzz(500)
@given(POSITIONS, st.data())
def test_boards(position, data):
    forms = [str, without_foundations, FORMS["named"], FORMS["spreadsheet"], with_symbols, as_json]
    text = data.draw(damaged(data.draw(st.sampled_from(forms))(str(position))))
    if encoding := data.draw(st.sampled_from([None, "utf-8", "utf-16", "utf-16-be"])):
        text = text.encode(encoding)
    if read := value_of(fan.parse_board, position.variant, text):
        check_whole(read)


@fuzz(150)
@given(POSITIONS, NONSENSE | st.binary())
def test_what_is_no_board(position, text):
    if read := value_of(fan.parse_board, position.variant, text):
        check_whole(read)
    assert likelier_game(position.variant, text) is None


@fuzz(400)
@given(POSITIONS, st.data())
def test_board_codes(position, data):
    code = data.draw(damaged(board_code(position)))
    if read := value_of(board_of, position.variant, code):
        assert board_code(read) == code
        check_whole(read)


@fuzz(400)
@given(POSITIONS, st.data())
def test_links(position, data):
    variant, code = position.variant, board_code(position)
    links = [
        Link(variant, code),
        Link(variant, "617"),
        Link(variant, puzzle=code),
        "?daily=2027-03-09",
    ]
    text = data.draw(st.sampled_from(links).map(str).flatmap(damaged) | NONSENSE)
    if link := value_of(parse_link, text):
        assert parse_link(str(link)) == link


@fuzz(400)
@given(POSITIONS, st.data())
def test_moves(position, data):
    moves = [*map(str, fan.legal_moves(position)), "KS-E7", "7H-C2", "R"]
    text = data.draw(st.sampled_from(moves).flatmap(damaged) | st.sampled_from(moves) | NONSENSE)
    if move := value_of(fan.parse_move, text):
        assert fan.parse_move(str(move)) == move
        if fan.refusal(position, move) is None:
            check_whole(fan.play(position, move))


@fuzz(200)
@given(damaged("#ms11,982") | NONSENSE)
def test_deal_numbers(text):
    if (number := value_of(parse_deal_number, text)) is not None:
        assert 1 <= number < 10**20
