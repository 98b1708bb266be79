"""Reviewing a game together with the tries that Undo and Restart left behind."""

from collections.abc import Generator, Sequence
from itertools import accumulate

from fan.coach.facts import Step
from fan.coach.lines import after_all
from fan.coach.report import Judged, Report
from fan.coach.review import deal_results, review
from fan.engine.history import Turn, common_length
from fan.engine.moves import AnyMove, unnumbered
from fan.engine.position import Position


def review_tries(
    start: Position, turns: Sequence[Turn], abandoned: Sequence[Sequence[Turn]], nodes: int
) -> Generator[int | Judged, None, Report]:
    """Every move of `turns`, then each other mistake once. Each is also yielded when known."""
    moves: list[Judged] = []
    mistakes: set[tuple[Position, AnyMove]] = set()
    for number, line in enumerate((turns, *abandoned)):
        is_played = number == 0
        positions = list(accumulate(line, after_all, initial=start))
        fork = index = 0 if is_played else common_length(turns, line)
        for found in review(positions[fork], line[fork:], nodes):
            if not isinstance(found, Step):
                yield found
                continue
            made = (positions[index], unnumbered(line[index][0]))
            if is_played or (found.is_mistake and made not in mistakes):
                detour = tuple(line[fork : index + 1])
                moves.append(Judged(index, found) if is_played else Judged(fork, found, detour))
                yield moves[-1]
            if found.is_mistake:
                mistakes.add(made)
            index += 1
    deals = (yield from deal_results(start, turns)) if start.variant.redeals else []
    return Report(tuple(moves), tuple(deals))
