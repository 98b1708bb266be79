import json
import re
from pathlib import Path

import pytest

from fan import (
    BOX_FAN,
    FAN,
    FREE_FAN,
    LA_BELLE_LUCIE,
    SHAMROCKS,
    THREE_SHUFFLES,
    TREFOIL,
    VARIANTS,
    NotationError,
    deal,
    is_won,
    parse_board,
)
from fan.engine.cards import HOME_RANKS, SUIT_NAMES, SUIT_SYMBOLS
from fan.formats.codec import board_code
from fan.formats.reader import MAX_BOARD_BYTES, likelier_game, read_board
from fan.formats.reader.headings import UnstatedError
from tests.boards import hasty_game

CASES = Path(__file__).parents[1] / "cases"
DEAL = deal(FAN, 2)
TEXT = str(DEAL)


def positions(variant):
    lines = (CASES / f"{variant.key}-positions.jsonl").read_text().splitlines()
    return [json.loads(line)["board"] for line in lines]


SAMPLES = [parse_board(game, text) for game in (FAN, BOX_FAN) for text in positions(game)[:6]] + [
    position
    for game in VARIANTS.values()
    for position in hasty_game(game, 11982, most_moves=40).positions[::9]
]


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
        headings = [line for line in text.splitlines() if not line.startswith(":")]
        fans = text.splitlines()[len(headings) :]
        rows = (
            form.format(number=number, cards=between.join(fan.split()[1:]))
            for number, fan in enumerate(fans, first)
        )
        return "\n".join([*headings, *rows])

    return rewrite


def with_courts(letters, form=with_symbols):
    def rewrite(text):
        courts = dict(zip("KQJ", letters, strict=True))
        court = r"\b[KQJ](?=[HCDS♥♣♦♠]?\b| ?[♥♣♦♠])|(?<=[♥♣♦♠])[KQJ]"
        return re.sub(court, lambda found: courts[found[0]], form(text))

    return rewrite


def foundations_as_rows(form, heading="", first=False):
    def rewrite(text):
        line, _, fans = text.partition("\n")
        rows = heading
        for suit, top in re.findall("(.)-(.)", line):
            ranks = HOME_RANKS[1 : HOME_RANKS.index(top) + 1]
            cards = " ".join(rank + suit for rank in ranks)
            names = {
                "symbol": SUIT_SYMBOLS[suit],
                "name": SUIT_NAMES[suit],
                "ranks": " ".join(ranks),
            }
            rows += form.format(cards=cards, top=top, **names) + "\n"
        return with_symbols(rows + fans if first else fans + "\n" + rows)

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
    "title about the deck": lambda text: "Deck: the blue one\n" + text,
    "comments": lambda text: text.replace("\n", "\n# AS KS\n"),
    "code fence": lambda text: f"```text\n{text}```\n",
    "free cells": lambda text: text if "cells" in text else text.replace("\n", "\nFreecells:\n", 1),
    "blank line for empty": lambda text: re.sub("(?m)^: ?", "", text),
    "spreadsheet": lambda text: re.sub(":? ", ",", re.sub("(?m)^: ?", "", text)).replace(
        "\n", ",,\n"
    ),
    "Decks": lambda text: text.replace("Foundations", "Decks"),
    "headings in words": lambda text: (
        text.replace("Freecells", "Free cells")
        .replace("Redeals", "Redeals left")
        .replace("Deal: ", "Deal #")
    ),
    "foundations last": lambda text: without_foundations(text) + text.partition("\n")[0],
    "foundations as cards": foundations_as_cards,
    "foundations as rows": foundations_as_rows("[{symbol}] {cards}"),
    "foundations as rows, first": foundations_as_rows("[{symbol}] {cards}", first=True),
    "foundations as headed rows": foundations_as_rows(
        "[{symbol}] {cards}", "Starting foundation:\n"
    ),
    "foundations as bare rows": foundations_as_rows("{cards}", "Foundations:\n"),
    "foundations as bare rows, first": foundations_as_rows("{cards}", "Foundations:\n", True),
    "foundations as named rows": foundations_as_rows("{name}: {ranks}"),
    "foundations as named heights": foundations_as_rows("Foundation {name}: {top}", first=True),
    "foundations as a column": foundations_as_rows("{symbol}-{top}", "Foundations\n"),
    "French": with_courts("RDV"),
    "French, with a gap": with_courts("RDV", lambda text: with_symbols(text, "{rank} {symbol}")),
    "French, with letters for suits": with_courts("RDV", str),
    "German": with_courts("KDB"),
    "German, suit first": with_courts("KDB", lambda text: with_symbols(text, "{symbol}{rank}")),
    "German rows": with_courts("KDB", foundations_as_rows("[{symbol}] {cards}")),
    "foundations with colons": lambda text: text.replace("-", ": ", 4),
    "foundations with en dashes": lambda text: text.replace("-", " – "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark in text": lambda text: "\ufeff" + text,
    "a title in Shift JIS": lambda text: ("ファン、二回目\n" + text).encode("cp932"),
    "a title in Windows-1250": lambda text: ("Ťažká hra, Łódź\n" + text).encode("cp1250"),
    "Windows-1252": lambda text: ("Partie de Noël\n" + text).encode("cp1252"),
    "Windows-1252 dashes": lambda text: text.replace("-", " – ").encode("cp1252"),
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
    for position in SAMPLES:
        assert read_board(position.variant, FORMS[form](str(position))) == (position, ())


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)
def test_a_bare_new_deal_needs_no_note(variant):
    bare = without_foundations(str(deal(variant, 7))).replace(": ", "")
    assert read_board(variant, "My Fan\n" + bare) == (deal(variant, 7), ())


def test_empty_fans_left_out_come_last_unless_the_fans_are_numbered():
    text = positions(FAN)[1]
    whole = parse_board(FAN, text)
    assert whole.fans.count(()) == 3
    filled = tuple(fan for fan in whole.fans if fan)
    assert parse_board(FAN, text.replace(":\n", "")).fans == (*filled, (), (), ())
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
        (TEXT.replace("JC", "x♣"), 'Line 2: "x♣" is not a card'),
        (TEXT.replace("JC", "D♦"), "Line 2: D♦ (the Queen of diamonds) appears twice"),
        (TEXT.replace("QD", "DD"), 'Line 2: in "DD", D could mean diamonds or a Queen'),
        ("DK 7H\nVC DH", 'Line 1: in "DK", D could mean diamonds or a Queen'),
        (TEXT.replace("H-0", "♥-x"), 'Line 1: "♥-x" is not a foundation'),
        ("KS\n[♠] A♠ 3♠", 'Line 2: "3♠" cannot follow "A♠"'),
        ("KS\n[♠] A♠ 2♥", 'Line 2: "2♥" is not of this foundation’s suit'),
        ("KS\n[♠] A♠ 2x", 'Line 2: "2x" is not a foundation'),
        ("KS\n[♠] A♠\n[♠] 2♠", 'Line 3: "2♠" gives that suit a second time'),
        ("Foundations:\nA♠ 2♠\nKS", "Line 2 looks like a foundation"),
        ("KS\nA♠ 2♠ 3♠ 4♠", "Line 2 looks like a foundation"),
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
        (TEXT.replace("C-0", "H-0"), 'Line 1: "H-0" gives that suit a second time'),
        (TEXT + "Foundations:", "Line 20: this was already given on line 1"),
        (TEXT + "Freecells: AS", "Line 20: The Fan has no free cells"),
        (TEXT.replace(" TC", "") + "TC", "Line 20: too many fans. The Fan has 18, and this"),
        (TEXT + ":", "Line 20: too many fans"),
        ("1. AS\n1. 2S", "Line 2: fan 1 is given twice"),
        ("QX JX TC\n" + TEXT.split("\n", 2)[2], "TC, JC, QD. Line 1 was taken for a title."),
        ("DP VT 10T\nDT 8T 2P", 'No cards were found. Line 1: "DP" is not a card'),
        ("", "No cards were found"),
        ("Dear diary\n:\n", "No cards were found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
    ],
    ids=lambda value: str(value)[-24:].replace("\n", " "),
)
def test_says_what_is_wrong_and_where(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        parse_board(FAN, text)


def test_box_fan_has_no_aces_in_its_fans():
    with pytest.raises(NotationError, match=r"Line 1: .AS. .* Aces start on the foundations"):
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


@pytest.mark.parametrize(
    "name",
    [
        "fan-deal-2.json",
        "fan-deal-2-windows-1252.txt",
        "fan-deal-2-french.txt",
        "fan-deal-2-german.txt",
    ],
)
def test_files_of_other_programs(name):
    assert read_board(FAN, (CASES / "boards" / name).read_bytes()) == (DEAL, ())


def test_a_blank_line_is_an_empty_fan_when_that_gives_the_count():
    text = (CASES / "boards" / "box-fan-blank-line-is-fan-3.txt").read_text()
    position = parse_board(BOX_FAN, text)
    assert [number for number, fan in enumerate(position.fans, 1) if not fan] == [3]
    for margins in (text.strip(), f"\n\n{text}\n\n", text.replace("\n", "\n\n", 1)):
        assert parse_board(BOX_FAN, margins) == position
    double_spaced = parse_board(BOX_FAN, text.replace("\n", "\n\n"))
    assert double_spaced.fans == (*filter(None, position.fans), ())


def test_json_on_one_line_keeps_the_order_of_its_fans():
    fields = json.loads((CASES / "boards" / "fan-deal-2.json").read_text())
    assert parse_board(FAN, json.dumps(fields)) == DEAL


def test_solvitaire_in_the_middle_of_a_game():
    fields = {
        "tableau piles": [["13h", "10H"], [], ["Jh"]],
        "cells": ["", "12H"],
        "foundations": [f"{rank}{suit}" for suit in "CDSH" for rank in range(1, 14)][:-4],
    }
    position = parse_board(FREE_FAN, f"```json\n{json.dumps(fields)}\n```")
    assert str(position).startswith(
        "Foundations: H-9 C-K D-K S-K\nFreecells: - QH\n: KH TH\n:\n: JH\n:\n"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"8C"', '"8X"', 'Line 4: "8X" is not a card'),
        ('"8C"', '"QD"', "Line 4: QD (the Queen of diamonds) appears twice, here and on line 3"),
        ('"8C",', '"8C"', "Line 4: this JSON is damaged"),
        ('["JH"]', '"JH"', "Line 2: this JSON is damaged"),
        ('["JH"]', "[" * 20_000, "this JSON is damaged"),
        ('["JH"]', '["JH"]' + ",[]" * 20_000, "too many fans"),
    ],
    ids=lambda text: text[:12],
)
def test_a_slip_in_json_has_its_line(old, new, message):
    text = (CASES / "boards" / "fan-deal-2.json").read_text()
    with pytest.raises(NotationError, match=re.escape(message)):
        parse_board(FAN, text.replace(old, new))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_a_whole_new_deal_needs_no_other_line(variant):
    fans = "\n".join(line for line in str(deal(variant, 1)).splitlines() if line.startswith(":"))
    assert read_board(variant, fans) == (deal(variant, 1), ())


def test_a_french_ace_may_be_a_one():
    assert parse_board(FAN, re.sub("A(?=[♥♣♦♠])", "1", FORMS["French"](TEXT))) == DEAL


@pytest.mark.parametrize("title", ["Dr. Smith", "Me vs", "Hearts and minds", "Clubs: none for me"])
def test_a_title_may_look_like_a_court_card_or_a_foundation(title):
    assert parse_board(FAN, f"{title}\n{TEXT}") == DEAL


def test_a_fan_of_a_new_deal_is_no_foundation():
    cards = [rank + suit for suit in "SHCD" for rank in HOME_RANKS[1:]]
    fans = "\n".join(" ".join(cards[at : at + 3]) for at in range(0, 52, 3))
    assert parse_board(FAN, "Foundations:\n" + fans).cards_home == 0


def test_foundations_as_lblsolve_prints_them():
    position = parse_board(
        LA_BELLE_LUCIE, (CASES / "boards/lucie-foundations-as-rows.txt").read_bytes()
    )
    assert board_code(position) == "K9KK-QCKCTC-JC" + "-0" * 16 + "-N1-R0"


ENDGAME = (CASES / "boards" / "lucie-redeals-not-stated.txt").read_text()
ENDGAME_JSON = json.dumps({"tableau piles": [["JD", "KD", "9D"], ["QD", "10D"]]}) + "\n"


@pytest.mark.parametrize(
    ("variant", "text", "heading", "most"),
    [
        (LA_BELLE_LUCIE, ENDGAME, "Redeals", 2),
        (LA_BELLE_LUCIE, "Deal: 2\n" + ENDGAME, "Redeals", 2),
        (LA_BELLE_LUCIE, "Deal: 2\n" + str(deal(FAN, 9)), "Redeals", 2),
        (LA_BELLE_LUCIE, ENDGAME_JSON, "Redeals", 2),
        (TREFOIL, ENDGAME, "Redeals", 2),
        (THREE_SHUFFLES, "Draws: 1\n" + ENDGAME, "Redeals", 2),
        (THREE_SHUFFLES, "Redeals: 0\n" + ENDGAME, "Draws", 1),
        (THREE_SHUFFLES, "Redeals: 0\n" + TEXT, "Draws", 1),
    ],
    ids=lambda value: str(value)[:16].replace("\n", " "),
)
def test_a_game_in_progress_must_say_what_is_left(variant, text, heading, most):
    with pytest.raises(UnstatedError, match=f'"{heading}: 0", "{heading}: 1"') as refusal:
        parse_board(variant, text)
    answers = [parse_board(variant, text + line) for line in refusal.value.lines]
    assert [getattr(board, heading.lower()) for board in answers] == list(range(most + 1))


def test_what_follows_from_the_rest_need_not_be_said():
    assert parse_board(THREE_SHUFFLES, "Redeals: 1\n" + ENDGAME).draws == 1
    assert parse_board(LA_BELLE_LUCIE, "Deal: 2\n" + TEXT) == deal(LA_BELLE_LUCIE, 2)
    assert is_won(parse_board(LA_BELLE_LUCIE, "Home: KH KC KD KS"))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_no_board_is_taken_for_another_games(variant):
    for position in hasty_game(variant, 5, most_moves=60).positions[::4]:
        assert likelier_game(variant, str(position)) is None


@pytest.mark.parametrize(
    ("present", "text", "offered"),
    [
        (FAN, "Redeals: 1\n" + ENDGAME, LA_BELLE_LUCIE),
        (FAN, "Redeals: 0\n" + ENDGAME, LA_BELLE_LUCIE),
        (LA_BELLE_LUCIE, "Redeals: 0\nDraws: 1\n" + ENDGAME, THREE_SHUFFLES),
        (FAN, "Cells: TD\n" + ENDGAME.replace("QD TD", "QD"), FREE_FAN),
        (FAN, positions(BOX_FAN)[1], BOX_FAN),
        (BOX_FAN, positions(FAN)[1], FAN),
        (LA_BELLE_LUCIE, ENDGAME, None),
        (LA_BELLE_LUCIE, "Redeals: two\n" + ENDGAME, None),
        (LA_BELLE_LUCIE, "Deal: 0\n" + TEXT, None),
        (FAN, TEXT.replace(" JC", ""), None),
    ],
    ids=lambda value: str(value)[:16].replace("\n", " "),
)
def test_which_other_game_a_board_in_play_is_of(present, text, offered):
    assert likelier_game(present, text) == offered


def test_a_deal_line_is_a_title_where_there_are_no_redeals():
    assert parse_board(FAN, f"Deal: 2, from Sunday\n{TEXT}") == DEAL
    assert parse_board(LA_BELLE_LUCIE, f"Deal: #11,982\n{TEXT}").reserve.deal_number == 11982


@pytest.mark.parametrize(
    ("variant", "text", "message"),
    [
        (SHAMROCKS, TEXT.replace("\n: JH", " JH\n:"), "holds at most 3 cards, and this one has 4"),
        (FREE_FAN, "Freecells: KH QH JH", "Line 1: Free Fan has only 2 free cells"),
        (FREE_FAN, "Freecells: - - KH", "Line 1: Free Fan has only 2 free cells"),
        (FREE_FAN, "Freecells: 7X", 'Line 1: "7X" is not a card'),
        (FREE_FAN, "Freecells: JH\n" + TEXT, "JH (the Jack of hearts) appears twice"),
        (LA_BELLE_LUCIE, "Redeals: 5\n" + TEXT, "Line 1: La Belle Lucie has only 2 redeals"),
        (LA_BELLE_LUCIE, "Redeals: -1\n" + TEXT, 'Line 1: "-1" is not a number from 0 to 2'),
        (LA_BELLE_LUCIE, "Redeals: 1.5\n" + TEXT, "is not a number from 0 to 2"),
        (LA_BELLE_LUCIE, "Redeals: two\n" + TEXT, '"two" is not a number from 0 to 2'),
        (LA_BELLE_LUCIE, "Redeals: 1\nRedeals: 2", "Line 2: this was already given on line 1"),
        (LA_BELLE_LUCIE, "Draws: 1\n" + TEXT, "Line 1: La Belle Lucie has no draw"),
        (LA_BELLE_LUCIE, "Deal: 0\n" + TEXT, "Line 1: A deal number is a whole number from 1 up"),
        (LA_BELLE_LUCIE, "Deal: 1.5\n" + TEXT, 'Line 1: "1.5" is not a deal number'),
        (LA_BELLE_LUCIE, "Deal 2 of 3\n" + TEXT, 'give the redeals left: "Redeals: 1"'),
        (THREE_SHUFFLES, "Draws: 2\n" + TEXT, "has only 1 draw."),
        (THREE_SHUFFLES, "Draws: 0\n" + TEXT, "the draw comes only after the last redeal"),
        (FAN, "Redeals: 2\n" + TEXT, "Line 1: The Fan has no redeals"),
        (TREFOIL, TEXT, "Trefoil has 16"),
    ],
    ids=lambda value: str(value)[:16].replace("\n", " "),
)
def test_a_board_that_breaks_its_rules_is_told_which(variant, text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        parse_board(variant, text)


@pytest.mark.parametrize(
    ("present", "dealt", "offered"),
    [
        (FAN, BOX_FAN, BOX_FAN),
        (BOX_FAN, FAN, FAN),
        (BOX_FAN, FREE_FAN, FREE_FAN),
        (FAN, TREFOIL, TREFOIL),
        (LA_BELLE_LUCIE, THREE_SHUFFLES, THREE_SHUFFLES),
        (FAN, FAN, None),
        (LA_BELLE_LUCIE, FAN, None),
    ],
    ids=str,
)
def test_which_other_game_a_text_is_a_fresh_deal_of(present, dealt, offered):
    found = likelier_game(present, str(deal(dealt, 617)))
    assert found == offered


def test_a_redeal_with_no_card_home_is_no_fresh_deal():
    text = str(deal(LA_BELLE_LUCIE, 617)).replace("Redeals: 2", "Redeals: 0")
    assert likelier_game(LA_BELLE_LUCIE, text) is None


@pytest.mark.parametrize(
    "text", ["", "\0", "7X", positions(FAN)[1]], ids=lambda text: ascii(text[:9])
)
def test_other_texts_are_of_no_other_game(text):
    assert likelier_game(FAN, text) is None


@pytest.mark.parametrize(
    "title", ["Draw 3", "Draw", "Draws: ask Bo", "Redeal 1", "Cells: 0", "None", "Deal 2\nDeal: 3"]
)
def test_a_title_may_start_like_a_heading_that_the_game_lacks(title):
    assert parse_board(FAN, f"{title}\n{TEXT}") == DEAL
