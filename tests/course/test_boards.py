"""The boards that are made ahead. If one fails, run `python -m web.site.course`."""

from random import Random

import pytest

import fan
from fan import method
from fan.course.boards import BOARDS
from fan.course.chapters import Stage, Step, chapters, level_of, made_ahead, taught_in
from fan.course.finding import find_puzzle, teaches
from fan.course.tables import cards_left, random_table, rearranged, smaller_tables
from fan.formats.codec import board_code, board_of, is_deal, start_of
from fan.text import course as words
from tests.coach.tasks import finish

each_game = pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=lambda v: v.key)


@each_game
def test_each_step_has_a_board_that_needs_its_technique(variant):
    steps = [step for chapter in chapters(variant)[1:] for step in chapter]
    assert list(BOARDS[variant.key]) == [step.name for step in steps]
    stale = [
        s.name for s in steps if not finish(teaches(variant, s.technique, made_ahead(variant, s)))
    ]
    assert stale == []


@each_game
def test_a_chapter_grows_to_a_numbered_deal(variant):
    for chapter in chapters(variant)[1:]:
        tasks = [made_ahead(variant, step) for step in chapter]
        sizes = [cards_left(start_of(variant, task.code)) for task in tasks]
        assert sizes[0] <= 20 and sizes[1:] == sorted(sizes[1:]), (chapter[0], sizes)
        assert [bool(task.aim) for task in tasks] == [True] * 4 + [False]
        assert is_deal(tasks[-1].code)


def test_a_board_does_not_teach_another_technique():
    first, last = taught_in(fan.FAN)[0], taught_in(fan.FAN)[-1]
    assert not finish(teaches(fan.FAN, last, made_ahead(fan.FAN, Step(first, Stage.DEAL))))
    assert not finish(teaches(fan.FAN, first, made_ahead(fan.FAN, Step(last, Stage.DEAL))))


@each_game
def test_what_an_example_calls_a_loss_is_one(variant):
    claims = 0
    for key in taught_in(variant):
        task = made_ahead(variant, Step(key, Stage.SHOW))
        start = start_of(variant, task.code)
        pages = words.tell_example(start, key, task.aim)
        assert not any("None" in page.text or "{" in page.text for page in pages)
        for page in pages:
            if "would be lost" in page.text:
                tempting = next(page for page in pages if "tempting" in page.text)
                end = start
                for move in tempting.arrows:
                    end = fan.play(end, move)
                assert fan.solve(end).verdict == "lost"
                claims += 1
        advice = method.advise(start, level_of(variant, key))
        assert any(advice.move.card in (m.card for m in page.arrows if m != "R") for page in pages)
    assert claims


@each_game
def test_a_table_stays_a_legal_board_when_it_is_varied(variant):
    random = Random(1)
    table = random_table(variant, 20, random)
    for other in (*smaller_tables(table, random), *(rearranged(table, random) for _ in range(50))):
        assert board_of(variant, board_code(other)) == other


def test_a_seed_names_a_puzzle():
    first, again, other = (finish(find_puzzle(fan.FAN, method.Key.PIN, n)) for n in (1, 1, 2))
    assert first == again != other
    assert finish(teaches(fan.FAN, method.Key.PIN, first))
