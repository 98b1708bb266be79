import json
import re
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from fan import BOX_FAN, FAN, NotationError, deal, is_won, parse_board
from fan.engine.cards import DECK, SUIT_SYMBOLS
from fan.formats.reader import MAX_BOARD_BYTES, read_board

CASES = Path(__file__).parents[1] / "cases"
DEAL = deal(FAN, 2)
TEXT = str(DEAL)


def positions(variant):
    lines = (CASES / f"{variant.key}-positions.jsonl").read_text().splitlines()
    return [json.loads(line)["board"] for line in lines]


def without_foundations(text):
    return text.partition("\n")[2]


def with_symbols(text, form="{rank}{symbol}"):
    return re.sub(
        r"\b([2-9ATJQK])([HCDS])\b",
        lambda card: form.format(rank=card[1].replace("T", "10"), symbol=SUIT_SYMBOLS[card[2]]),
        text,
    )


def each_fan(form, between=" ", first=1):
    def rewrite(text):
        heading, *fans = text.splitlines()
        rows = (
            form.format(number=number, cards=between.join(fan.split()[1:]))
            for number, fan in enumerate(fans, first)
        )
        return "\n".join([heading, *rows])

    return rewrite


def foundations_as_cards(text):
    heading, _, fans = text.partition("\n")
    tops = [rank + suit for suit, rank in re.findall("(.)-([^0])", heading)]
    return f"Home: {' '.join(tops)}\n{fans}"


FORMS = {
    "lower case": str.lower,
    "ten as 10": lambda text: text.replace("T", "10"),
    "symbols": with_symbols,
    "emoji": lambda text: with_symbols(text, "{rank}{symbol}\ufe0f"),
    "gap before the suit": lambda text: with_symbols(text, "{rank} {symbol}"),
    "suit first": lambda text: with_symbols(text, "{symbol}{rank}"),
    "commas": lambda text: text.replace(" ", ", "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "no spaces": each_fan(":{cards}", ""),
    "quoted cells": each_fan('":";"{cards}";;', '";"'),
    "slashes and full stops": each_fan(": {cards}.", "/"),
    "hyphens": each_fan(": {cards}", "-"),
    "bullets": each_fan("- {cards}"),
    "numbered": each_fan("{number}. {cards}"),
    "numbered from 0": each_fan("{number},{cards}", ",", first=0),
    "named": each_fan("Fan {number}: {cards}"),
    "dash for empty": lambda text: re.sub("(?m)^:$", "-", text).replace(":", ""),
    "blank rows": lambda text: "\n\n" + text.replace("\n", "\n \n,,,\n"),
    "title": lambda text: "Grandma's game, as dealt\n25 December 2026\n=====\n" + text,
    "title that starts like a heading": lambda text: "Home game, Sunday\n" + text,
    "title that holds a card": lambda text: "as dealt\nStuck on the KS again\n" + text,
    "comments": lambda text: text.replace("\n", "\n# AS KS\n"),
    "code fence": lambda text: f"```text\n{text}```\n",
    "free cells": lambda text: text.replace("\n", "\nFreecells:\n", 1),
    "foundations last": lambda text: without_foundations(text) + text.partition("\n")[0],
    "foundations as cards": foundations_as_cards,
    "foundations with colons": lambda text: text.replace("-", ": "),
    "foundations with en dashes": lambda text: text.replace("-", " – "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark in text": lambda text: "\ufeff" + text,
    "Windows-1252": lambda text: ("Partie de Noël\n" + text).encode("cp1252"),
    "Windows-1252 spaces": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
} | {
    encoding: lambda text, encoding=encoding: with_symbols(text).encode(encoding)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
}


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)
def test_reads_what_a_position_writes(variant):
    for text in positions(variant):
        position, notes = read_board(variant, text)
        assert (str(position), notes) == (text, ())


@pytest.mark.parametrize("form", FORMS)
def test_reads_the_same_board_in_every_form(form):
    for variant in (FAN, BOX_FAN):
        for text in [str(deal(variant, 2)), *positions(variant)[:12]]:
            position, notes = read_board(variant, FORMS[form](text))
            assert (str(position), notes) == (text, ())


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)
def test_a_bare_new_deal_needs_no_note(variant):
    bare = without_foundations(str(deal(variant, 7))).replace(": ", "")
    assert read_board(variant, "My Fan\n" + bare) == (deal(variant, 7), ())


def test_empty_fans_left_out_come_last_unless_the_fans_are_numbered():
    text = positions(FAN)[1]
    whole = parse_board(FAN, text)
    assert whole.fans.count(()) == 3
    filled = tuple(fan for fan in whole.fans if fan)
    assert parse_board(FAN, text.replace(":", "")).fans == (*filled, (), (), ())
    numbered = re.sub(r"(?m)^\d+\. $", "", FORMS["numbered"](text))
    assert parse_board(FAN, numbered) == whole


def test_a_won_board():
    assert is_won(parse_board(FAN, "Foundations: H-K C-13 D-k S-K"))


def test_inferred_foundations_come_with_a_note():
    text = positions(FAN)[1]
    position, notes = read_board(FAN, without_foundations(text))
    assert str(position) == text
    assert len(notes) == 1
    assert "Foundations: H-0 C-A D-T S-3" in notes[0]


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)
@pytest.mark.parametrize("trim", [str, without_foundations])
def test_any_card_left_out_of_a_new_deal_is_named(variant, trim):
    position = deal(variant, 5)
    for card in (card for fan in position.fans for card in fan):
        with pytest.raises(NotationError, match=f"Missing from .*: {card} "):
            parse_board(variant, trim(str(position)).replace(f" {card}", ""))


def test_no_card_left_out_of_a_game_in_progress_goes_unremarked():
    for text in positions(FAN)[:10]:
        for card in re.findall(r" \w\w\b", without_foundations(text)):
            try:
                position, notes = read_board(FAN, without_foundations(text).replace(card, ""))
            except NotationError as error:
                assert "Missing" in str(error)
            else:
                assert str(position).partition("\n")[0] in notes[-1]


def test_two_fans_on_one_line():
    lines = TEXT.splitlines()
    with pytest.raises(NotationError, match=r"Line 2: .* Each fan needs a line of its own"):
        parse_board(FAN, "\n".join([lines[0], lines[1] + lines[2][1:], *lines[3:]]))
    in_play = positions(FAN)[1].replace("TC\n:", "TC", 1)
    assert (
        "Line 2: neither the deal nor a move could put QC on TC" in read_board(FAN, in_play)[1][0]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("JC", "JX"), 'Line 2: "JX" is not a card'),
        (TEXT.replace("JC", "1C"), 'Line 2: "1C" is not a card'),
        (TEXT.replace(": QD", "10"), 'Line 2: "10" is not a card'),
        (TEXT.replace("QD JC", "QX JX"), 'Line 2: "QX" is not a card'),
        ("Title\r\n\r\n" + TEXT.replace("JC", "joker"), 'Line 4: "joker" is not a card'),
        (TEXT.replace("JC", "\x1b[2J"), 'Line 2: "?" is not a card'),
        (TEXT.replace("JC", "QD"), "Line 2: QD (the Queen of diamonds) appears twice, on this"),
        (TEXT.replace("QC", "QD"), "Line 3: QD (the Queen of diamonds) appears twice, here and on"),
        (TEXT.replace("QC", "QD"), "on line 2. Should one of them be QC, which is missing?"),
        (TEXT.replace(" JC", ""), "Missing from lines 1 to 19: JC (the Jack of clubs)."),
        (TEXT.replace("H-0", "H-A"), "AH (the Ace of hearts) appears twice, here and on the found"),
        (TEXT.replace("H-0", "H-14"), 'Line 1: "H-14" is not a foundation'),
        (TEXT.replace("H-0", "X-0"), 'Line 1: "X-0" is not a foundation'),
        (TEXT.replace("C-0", "H-0"), 'Line 1: "H-0" gives the hearts a second time'),
        (TEXT + "Foundations:", "Line 20: the foundations were already given on line 1"),
        (TEXT + "Freecells: AS", "Line 20: this game has no free cells"),
        (TEXT.replace(" TC", "") + "TC", "Line 20: too many fans. The Fan has 18, and the fan"),
        (TEXT + ":", "Line 20: too many fans"),
        ("1. AS\n1. 2S", "Line 2: fan 1 is given twice"),
        ("QX JX TC\n" + TEXT.split("\n", 2)[2], "TC, JC, QD. Line 1 was taken for a title."),
        ("", "No cards were found"),
        ("Dear diary\n:\n", "No cards were found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
    ],
    ids=lambda value: str(value)[-24:].replace("\n", " "),
)  # fmt: skip
def test_says_what_is_wrong_and_where(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        parse_board(FAN, text)


def test_box_fan_has_no_aces_in_its_fans():
    with pytest.raises(NotationError, match=r"Line 1: AS .* Aces start on the foundations"):
        parse_board(BOX_FAN, "2S AS")
    with pytest.raises(NotationError, match='Line 1: "H-0" cannot be'):
        parse_board(BOX_FAN, str(deal(BOX_FAN, 1)).replace("H-A", "H-0"))


def test_the_size_limit_counts_bytes():
    assert parse_board(FAN, TEXT.ljust(MAX_BOARD_BYTES)) == DEAL
    too_long = TEXT.ljust(MAX_BOARD_BYTES + 1)
    for text in (too_long, too_long.encode(), "é" * (MAX_BOARD_BYTES // 2) + "\n" + TEXT):
        with pytest.raises(NotationError, match="over 64 KB"):
            parse_board(FAN, text)


@pytest.mark.parametrize("start", ["", "Foundations: ", ": AS\n"])
@pytest.mark.parametrize("filler", ["AS", "AS ", "1", "1 ", " -", ":\n", "H-", "x\n", "\ud800"])
def test_the_longest_nonsense_is_refused(start, filler):
    with pytest.raises(NotationError):
        parse_board(FAN, start + filler * (65_000 // len(filler)))


PIECES = st.sampled_from(
    [*map(str, DECK), *"\n\r\t :,-#.0123456789HCDSß²٣ſİ♥\0", "10", "Foundations", "Fan", "empty"]
) | st.text(max_size=3)


@st.composite
def damaged_boards(draw):
    text = draw(st.sampled_from([TEXT, str(deal(BOX_FAN, 2)), positions(FAN)[1]]))
    text = draw(st.sampled_from([str, without_foundations, FORMS["named"], with_symbols]))(text)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES) + text[at + draw(st.integers(0, 6)) :]
    encoding = draw(st.sampled_from([None, "utf-8", "utf-16", "utf-16-be"]))
    return text.encode(encoding) if encoding else text


@seed(1)
@settings(max_examples=600, deadline=None, database=None)
@given(
    st.sampled_from([FAN, BOX_FAN]),
    damaged_boards() | st.lists(PIECES).map("".join) | st.binary() | st.text(),
)
def test_any_input_gives_a_whole_deck_or_a_printable_error(variant, text):
    try:
        position = parse_board(variant, text)
    except NotationError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 300
    else:
        cards = [card for fan in position.fans for card in fan]
        assert sorted(cards + list(filter(position.is_home, DECK))) == sorted(DECK)
        assert len(position.fans) == variant.fan_count
        assert parse_board(variant, str(position)) == position
