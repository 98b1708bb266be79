"""Hasty games, and all that the coach says of them, checked."""

from random import Random

import fan
from fan import method
from fan.coach.lessons import explain
from fan.coach.lines import in_order_of_need
from fan.coach.outlook import outlook
from fan.coach.reasons import reason
from fan.coach.traps import plan_with_trap
from fan.engine import rules
from fan.engine.moves import HOME, REDEAL
from fan.text.hints import tell_nudge, tell_plan
from fan.text.lessons import tell_lesson, tell_proof
from fan.text.method import name, sentence
from fan.text.reasons import tell_opening, tell_reason
from fan.text.telling import move_label
from tests.coach.checker import check, keeps, left_by, reach
from tests.coach.proof_checker import check_reason
from tests.coach.tasks import finish
from tests.method import checker as by_method


def hasty_game(variant, number, most_moves=120, start=None):
    """Home if it fits, else any move. It draws or redeals when it must, and now and then sooner."""
    game, random = fan.Game(start or fan.deal(variant, number)), Random(number)
    while (moves := fan.legal_moves(game.position)) and len(game.turns) < most_moves:
        plain = [m for m in moves if m != REDEAL and not rules.is_draw(game.position, m)]
        likely = [move for move in plain if move.to == HOME] or plain or moves
        game.play(random.choice(moves if random.random() < 0.02 else likely))
    return game


def mistakes(game, steps):
    """Each decided mistake: the position before it, and its lesson."""
    for position, move, step in zip(game.positions, game.moves, steps, strict=False):
        if lesson := step.lesson:
            best = finish(outlook(position, 100_000))
            yield position, finish(explain(position, best, move, lesson.left))


def check_lesson(position, lesson):
    assert left_by(position, lesson.move) < reach(position)
    assert keeps(position, lesson.better)
    seen, *tellings = tell_lesson(position, lesson)
    warning, label = method.objection(position, lesson.move), move_label(lesson.move)
    if warning:
        opening = f"A technique warns against {label}: {name(warning.technique)}. "
        assert seen.text.startswith(opening) and seen.position == position
        scene = by_method.Scene(position, line=warning.moves)
        by_method.check_sentence(scene, seen.text.removeprefix(opening))
        assert tellings.pop().text == sentence(warning.technique)
    else:
        assert seen.text == f"This was hard to see: no technique warns against {label}."
    traced = [n for n, told in enumerate(tellings) if told.text.startswith("Better: trace back")]
    if traced:
        chain = method.needs(position, lesson.missed.card).chain
        assert keeps(position, *chain.moves)
        tellings, links = tellings[: traced[0]], tellings[traced[0] + 1 :]
        assert list(by_method.check(links, by_method.Scene(position, line=chain.moves)))
    check(tellings, position, lesson.move, lesson.answer)
    if lesson.reason:
        check_proof(position, lesson)


def check_proof(position, lesson):
    opening = tell_opening(fan.play(position, lesson.move), lesson.reason, is_new=True)
    tellings = [opening, *tell_proof(position, lesson)]
    assert check_reason(tellings, position, lesson.move) == lesson.reason.is_whole


def without(line, moves):
    rest = list(line)
    for move in moves:
        rest.remove(move)
    return rest


def check_hint(position):
    best = finish(outlook(position, 20_000))
    if not best.line and not position.redeals:
        return None
    line = in_order_of_need(position, best.line)
    plan = finish(plan_with_trap(position, line))
    line = (*plan.route, *without(line, plan.route))
    check([*tell_plan(position, plan), tell_nudge(position, plan)], position, plan.move, line)
    return plan


def check_loss(position):
    found = finish(reason(position))
    assert check_reason(tell_reason(position, found), position) == found.is_whole
    return found
