from itertools import pairwise

import pytest

import fan
from fan.coach.free import can_be_taken_back
from fan.coach.review import review
from fan.course import rating
from fan.course.chapters import taught_in
from fan.engine.cards import CARDS
from fan.engine.errors import NotationError
from fan.saves.progress import (
    MOST_TRIES,
    Try,
    decode_progress,
    merge_progress,
    tries_in,
    with_tries,
)
from tests.coach.tasks import finish

AIM = CARDS["AS"]


def run(variant, chapters, puzzles=30, tries=()):
    """The tries of someone who solves exactly the puzzles of so many chapters."""
    tries = list(tries)
    for turn in range(len(tries), len(tries) + puzzles):
        key = rating.next_technique(variant, tries)
        tries.append(Try(str(turn), AIM, key, turn, key in taught_in(variant)[:chapters]))
    return tries


@pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=lambda v: v.key)
def test_more_chapters_give_a_higher_rating_from_the_first_level_to_the_last(variant):
    counts = range(len(taught_in(variant)) + 1)
    ends = [rating.ratings(variant, run(variant, chapters))[-1] for chapters in counts]
    assert all(low < high for low, high in pairwise(ends))
    assert (rating.level(ends[0]), rating.level(ends[-1])) == (0, len(rating.LEVEL_STARTS) - 1)


def test_a_player_who_improves_is_not_held_down_by_their_past():
    tries = run(fan.FAN, 6, tries=run(fan.FAN, 1))
    fresh = rating.ratings(fan.FAN, run(fan.FAN, 6))[-1]
    assert abs(rating.ratings(fan.FAN, tries)[-1] - fresh) < 100


def test_an_open_try_and_one_of_an_unknown_technique_are_not_rated():
    assert rating.ratings(fan.FAN, [Try("1", AIM, "pin"), Try("2", AIM, "later", 0, True)]) == []


def test_two_devices_join_their_progress_and_doing_so_again_changes_nothing():
    ours = with_tries(
        {"steps": ["home"]}, "fan", [Try("1", AIM, "pin"), Try("2", AIM, "pin", 0, True)]
    )
    theirs = {"steps": ["space"], "from-a-later-version": 1}
    theirs = with_tries(
        theirs, "fan", [Try("1", AIM, "pin", 0, True), Try("2", AIM, "pin", 1, False)]
    )
    both = merge_progress(ours, theirs)
    assert both == merge_progress(theirs, ours) == merge_progress(both, ours)
    assert (both["steps"], both["from-a-later-version"]) == (["home", "space"], 1)
    assert [attempt.is_solved for attempt in tries_in(both, "fan")] == [True, False]


def test_only_the_latest_tries_are_kept():
    tries = run(fan.FAN, 2, MOST_TRIES + 5)
    assert tries_in(decode_progress(with_tries({}, "fan", tries)), "fan") == tries[5:]


@pytest.mark.parametrize(
    "junk",
    [
        [],
        {"steps": [1]},
        {"tries": []},
        {"tries": {"fan": 1}},
        {"tries": {"fan": [["1"]]}},
        {"tries": {"fan": [["1", "XX", "pin", 0, True]]}},
        {"tries": {"fan": [["1", [], "pin", 0, True]]}},
        {"tries": {"fan": [["1", None, "pin", -1, True]]}},
    ],
)
def test_damaged_progress_is_refused(junk):
    with pytest.raises(NotationError):
        decode_progress(junk)


def test_moving_a_card_back_and_forth_is_no_decision():
    shuttles = 0
    for number in range(1, 100):
        start = fan.deal(fan.BOX_FAN, number)
        for there in fan.legal_moves(start):
            after = fan.play(start, there)
            backs = [move for move in fan.legal_moves(after) if fan.play(after, move) == start]
            assert can_be_taken_back(start, there) == bool(backs)
            if backs and shuttles < 3:
                shuttles += 1
                assert not any(
                    s.mattered for s in finish(review(start, [(there,), (backs[0],)], 500))
                )
    assert shuttles == 3
