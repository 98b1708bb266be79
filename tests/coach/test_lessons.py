import pytest

import fan
from fan import BOX_FAN, FAN, LA_BELLE_LUCIE, VARIANTS, parse_move
from fan.coach.facts import WON, Kind, Reason, Step
from fan.coach.kinds import kinds_in
from fan.coach.lessons import judge
from fan.coach.puzzles import find_puzzle, puzzle_at
from fan.coach.review import review
from fan.engine.moves import REDEAL
from fan.formats.codec import board_code, board_of
from fan.text.lessons import rule, tell_lesson, title
from fan.text.reasons import tell_reason
from tests.boards import position_of
from tests.coach.checker import check
from tests.coach.hasty import check_lesson, hasty_game, mistakes
from tests.coach.tasks import finish

PINNING = position_of(FAN, "9D JD", "TD", "QD", "KD")


def texts(tellings):
    return [telling.text.replace("\ufe0e", "") for telling in tellings]


def test_a_lesson_is_told_one_link_at_a_time():
    move = parse_move("TD-JD")
    lesson = finish(judge(PINNING, move)).lesson
    assert (lesson.kind, str(lesson.better)) == ("pinned", "JD-QD")
    _seen, deed, _cost, answer, _rule = tellings = tell_lesson(PINNING, lesson)
    assert texts(tellings) == [
        "A technique warns against 10♦ onto J♦: Never pin. It would pin the 10♦ over the 9♦.",
        "The J♦ lies over the 9♦, which must go home before it. The 10♦ now pins it there.",
        "That locks in the 9♦, so diamonds cannot get past the 8."
        " It lies under the 10♦, which can never move.",
        "Better: J♦ onto Q♦ first. That frees the 9♦.",
        "Do not leave a card over a lower one of its suit with nowhere to go.",
    ]
    assert deed.spoken.startswith("The Jack of diamonds lies over the 9 of diamonds")
    assert set(map(str, deed.marks)) == {"JD", "9D", "TD"}
    assert answer.arrows == (lesson.better,)
    after = fan.play(PINNING, move)
    assert [told.position for told in tellings] == [PINNING, after, after, PINNING, PINNING]


def test_a_move_that_keeps_the_win_has_no_lesson():
    assert finish(judge(PINNING, parse_move("JD-QD"))) == Step(52, 52)


def test_an_undecided_move_is_not_judged():
    start = fan.deal(BOX_FAN, 1)
    assert finish(judge(start, fan.legal_moves(start)[0], nodes=0)) == Step(None, None)


def test_a_redeal_that_leaves_cards_behind_is_told_in_cards():
    start = fan.deal(LA_BELLE_LUCIE, 1)
    lesson = finish(judge(start, REDEAL)).lesson
    assert (lesson.kind, lesson.left, lesson.reason) == ("early-redeal", 0, None)
    assert 0 < lesson.most < WON
    check_lesson(start, lesson)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_all_that_is_said_of_hasty_games_is_true(variant):
    found = []
    for number in range(1, 30):
        game = hasty_game(variant, number, most_moves=60)
        found += mistakes(game, finish(review(game.start, game.turns, nodes=1000)))
        if len(found) >= 2:
            break
    assert len(found) >= 2
    for position, lesson in found:
        assert lesson.kind in kinds_in(variant)
        check_lesson(position, lesson)


@pytest.mark.parametrize("kind", Kind)
def test_each_lesson_has_puzzles(kind):
    variant = next(variant for variant in VARIANTS.values() if kind in kinds_in(variant))
    position, trap = finish(find_puzzle(variant, 1, kind))
    assert trap.kind is kind
    assert title(kind) != rule(kind)
    check_lesson(position, trap)
    assert fan.parse_board(variant, str(position)) == position  # which real play could reach
    shared = board_of(variant, board_code(position))
    assert finish(puzzle_at(shared)).position == position
    assert finish(judge(shared, trap.better)).left == trap.most
    assert finish(judge(shared, trap.move)).is_mistake


def test_a_seed_names_a_puzzle():
    first, again, other = (finish(find_puzzle(FAN, seed, Kind.PINNED)) for seed in (1, 1, 2))
    assert first == again != other


def test_there_is_no_puzzle_without_a_mistake_to_make():
    assert finish(puzzle_at(position_of(FAN, "KD QD"))) is None
    assert finish(puzzle_at(fan.deal(FAN, 1))) is None
    with pytest.raises(ValueError, match="no mistakes of the kind home-too-soon"):
        finish(find_puzzle(FAN, 1, Kind.HOME_TOO_SOON))


@pytest.mark.parametrize(
    "lie",
    [
        "The Q♦ can never get home.",
        "The Q♦ and the K♦ cannot both get home.",
        "The J♦ lies over the 10♦, which must go home before it.",
        "A real choice: J♦ onto Q♦ would lose.",
        "This is no sentence of the coach's.",
    ],
)
def test_the_checker_is_not_taken_in(lie):
    telling, _ = tell_reason(PINNING, Reason(None))
    with pytest.raises(AssertionError):
        check([telling._replace(text=lie)], PINNING)
