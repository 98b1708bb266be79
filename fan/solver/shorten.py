"""Trims a winning line until a person would find nothing idle in it."""

from fan.solver.board import DRAW, HOME, Board, Rules, Step, in_order, is_cleared


def shorten(rules: Rules, start: Board, line: list[Step]) -> list[Step]:
    """Joins two moves of one card into one wherever the line still wins."""
    steps, length = list(line), None
    while length != len(steps):
        length = len(steps)
        boards = [start, *rules.replay(start, steps)]
        if len(boards) <= length or not is_cleared(boards[-1]):
            raise AssertionError("The solver found a line that does not win.")
        # Backwards, so that the boards before a change stay true, and so that a move made only
        # for the sake of an idle one goes in the same pass.
        for index in reversed(range(length)):
            if steps[index][1] != HOME:
                _join(rules, boards[index], steps, index)
    return steps


def _join(rules: Rules, board: Board, steps: list[Step], first: int) -> None:
    """Replaces a move and the card's next by one move, made at the time of either."""
    card = steps[first][0]
    second = first + 1
    while steps[second][0] != card:
        second += 1
    between = steps[first + 1 : second]
    comes_back = steps[second][1] + card in board
    direct = [] if comes_back else [steps[second]]
    for shorter in (between + direct, direct + between):
        boards = rules.replay(board, shorter)
        if len(boards) < len(shorter):
            continue
        # Only a draw could make the two end differently. If not, the rest needs no check.
        if DRAW in board:
            end = rules.replay(board, steps[first : second + 1])[-1]
            if in_order(end) != in_order([board, *boards][-1]):
                continue
        steps[first : second + 1] = shorter
        return
