"""Trims a winning line until a person would find nothing idle in it."""

from fan.solver.board import DRAW, FOLLOWS, HOME, LetterMove, Rules, Shorthand, in_order, is_cleared


def shorten(rules: Rules, start: Shorthand, line: list[LetterMove]) -> list[LetterMove]:
    """Joins two moves of one card into one wherever the line still wins."""
    steps, boards = list(line), [start, *rules.replay(start, line)]
    if len(boards) <= len(line) or not is_cleared(boards[-1]):
        raise AssertionError("The solver found a line that does not win.")
    while builds := [index for index, (_, to) in enumerate(steps) if to != HOME]:
        length, movers = len(steps), _movers(steps)
        boards += rules.replay(boards[-1], steps[len(boards) - 1 : builds[-1]])
        # Backwards, so that the boards before a change stay true, and so that a move made only
        # for the sake of an idle one goes in the same pass.
        for index in reversed(builds):
            if _join(rules, boards[index], steps, movers, index):
                del boards[index + 1 :]
                movers = _movers(steps)
        if len(steps) == length:
            break
    return steps


def _movers(steps: list[LetterMove]) -> str:
    return "".join([card for card, _ in steps])


def _join(rules: Rules, board: Shorthand, steps: list[LetterMove], movers: str, first: int) -> bool:
    """Replaces a move and the card's next by one move, made at the time of either, if it can."""
    card = steps[first][0]
    under = board[board.index(card) - 1]
    second = movers.index(card, first + 1)
    frees_a_card = under in movers[first:second]
    to = steps[second][1]
    is_open_now = FOLLOWS[card] not in board if to == HOME else f"{to} " in board
    # Most moves are plainly needed just when they are made, which spares the replays.
    may_wait = not frees_a_card or DRAW in board
    may_hurry = is_open_now and to != under
    if not (may_wait or may_hurry):
        return False
    between = steps[first + 1 : second]
    direct = [] if to == under else [steps[second]]
    for shorter in [between + direct] * may_wait + [direct + between] * may_hurry:
        boards = rules.replay(board, shorter)
        if len(boards) < len(shorter):
            continue
        # Only a draw could make the two end differently. If not, the rest needs no check.
        if DRAW in board:
            end = rules.replay(board, steps[first : second + 1])[-1]
            if in_order(end) != in_order([board, *boards][-1]):
                continue
        steps[first : second + 1] = shorter
        return True
    return False
