"""Checks what a scene says against the rules, a search of its own, and the player's memory."""

import re

import fan
from fan.engine.moves import unnumbered
from fan.formats.codec import draft_of, is_deal, start_of
from fan.formats.links import parse_link
from fan.modes.scene import Look
from fan.session.statistics import statistics
from fan.text.telling import move_label
from tests.modes.model import can_be_won, is_mistake, replayed

# Words about the position on the table, and whether they mean that it can be won.
_VERDICTS = {
    "Yes, this game can still be won.": True,
    "No, this position cannot be won.": False,
    "Can be won": True,
    "Cannot be won": False,
    "Right!": True,
    "Safe. The real choice is still to come.": True,
    "That move loses.": False,
    "Only back-and-forth moves are left": False,
}


def agrees(claim, truth):
    return truth is None or claim == truth


def check_game(scene, board):
    assert scene.position == board.position
    assert scene.move_count == len(board.moves)
    assert scene.can_redo == (board.at < len(board.line))
    title = scene.ending.title if scene.ending else ""
    assert (title in ("You won!", "Solved")) == fan.is_won(board.position), title
    assert (title == "No moves left") == fan.is_stuck(board.position), title
    assert title != "Solved" or board.was_watched, "a win was taken away without a warning"


def check_address(scene, mode):
    """The moves in the address lead to the cards on the table."""
    link = parse_link(str(mode.link()))
    assert link == mode.link()
    start = mode.node.root.position
    if link.edit:
        assert scene.position == draft_of(link.variant, link.edit)
    elif scene.mode == "review":
        assert scene.position == replayed(start, (link.line or link.moves)[: link.at])
    elif scene.mode not in ("play", "lesson") and scene.can_move:
        assert scene.position == replayed(start, link.played or ())
    if code := link.puzzle or link.code:
        assert start == start_of(link.variant, code)


def check_verdicts(scene):
    position = scene.position
    notes = [note for note in (scene.message, scene.prompt, scene.ending) if note]
    said = [text for note in notes for text in (note.title, note.text)]
    if scene.mode != "lesson":  # whose table shows other positions
        for words in (*said, scene.verdict and scene.verdict.text):
            if words in _VERDICTS and not (words == "Right!" and position.variant.redeals):
                assert agrees(_VERDICTS[words], can_be_won(position)), words
    if move := scene.marks.hint:
        after = fan.play(position, move)
        assert "Undecided" in " ".join(said) or not is_mistake(position, after), move


def check_lesson(scene, mode):
    if blame := re.match(r"Move (\d+) lost the game: (.*)\.", scene.panel.title):
        start, moves = mode.node.root.position, mode.link().why[: int(blame[1])]
        assert blame[2] == move_label(moves[-1])
        assert agrees(True, is_mistake(replayed(start, moves[:-1]), replayed(start, moves)))


def check_exercise(scene, mode):
    link, note = mode.link(), scene.prompt or scene.ending
    labels = [button.label for button in note.buttons]
    if "Try again" in labels and "undecided" not in note.text and not link.variant.redeals:
        assert agrees(False, can_be_won(scene.position))
    if link.aim and any(label.startswith("Next") for label in labels):
        passed = (node.position for node in mode.node.path)
        assert agrees(True, can_be_won(next(p for p in passed if p.is_home(link.aim))))
    attempt = link.aim and mode.modes.course.learner.try_on(link.puzzle)
    if attempt and scene.marks.hint:
        assert attempt.is_solved is not None, "a puzzle can still be won after a hint"


def check_review(scene, mode, board):
    """`board` is the player's own game, if it is the one that is reviewed."""
    position, words = scene.position, scene.panel.words[0]
    legal = {move_label(move): move for move in fan.legal_moves(position)}
    for choice in scene.panel.choices:
        after = fan.play(position, legal[choice.label])
        if choice.look is not Look.PLAIN and not position.redeals:
            assert agrees(choice.look is Look.RIGHT, can_be_won(after)), choice.label
    node = mode.cursor.next or mode.node
    if not node.parent or scene.panel.title == "Solution":
        return
    if words.startswith("Play this deal first"):
        assert not (board or mode.node.parent or scene.panel.moves or scene.marks.arrows)
        return
    if not words.startswith("Move "):  # what stops a move that was tried, or the offer to try one
        assert position.redeals == 0 and agrees(False, can_be_won(position)), words
        return
    assert re.match(rf"Move {node.parent.move_count + 1}\b.*{move_label(node.move)}", words)
    if re.search("loses the game|keeps the win|already lost|A real decision", words):
        assert agrees("loses" in words, is_mistake(node.parent.position, node.position)), words
    if board and "A real decision" in words:
        assert agrees("you got it right" in words, board.credit[tuple(node.turns)]), words


def check_credit(scene, mode, board):
    if found := re.search(r"you found (-?\d+)", scene.panel.title):
        moves = mode.link().moves
        game = next(n for n in mode.node.root.walk() if n.is_played and n.moves == moves)
        right = [n for n in game.path if n.step and n.step.mattered and not n.step.is_mistake]
        credits = [board.credit[tuple(node.turns)] for node in right]
        assert credits.count(True) <= int(found[1]) <= len(right) - credits.count(False)


def check_statistics(session, boards):
    """`boards` are those of this player in the game on the table, by their codes."""
    records = session.shelf.records()
    begun = {code: board for code, board in boards.items() if board.credit and is_deal(code)}
    for code in set(filter(is_deal, records)) ^ set(begun):  # only studied, in a friend's game
        assert records[code].is_uncounted and boards[code].may_be_helped, code
    for code, board in begun.items():
        record = records[code]
        assert record.won == bool(board.win) and not record.is_uncounted, code
        assert 0 <= record.found <= record.decisions
        if board.win:
            moves, least_help, most_help = board.win
            assert record.moves == moves and least_help <= bool(record.help) <= most_help, code
    brief, whole = session.summary(session.variant), statistics(session.shelf, session.round.code)
    counted = [record for record in records.values() if not record.is_uncounted]
    assert brief.won == whole.won == sum(record.won for record in counted)
    assert brief.played == whole.played == len(counted) - whole.unwinnable
    assert whole.unwinnable <= sum(can_be_won(board.start) is not True for board in begun.values())


def note_what_is_shown(scene, board):
    arrows = scene.marks.arrows
    board.seen_moves |= set(map(unnumbered, arrows))
    board.may_know_more |= scene.mode != "play"
    board.may_be_helped |= scene.mode != "play" or bool(scene.verdict)
    if scene.marks.hint and not fan.is_won(board.position):
        board.was_helped = True
    if scene.marks.hint:
        board.pointed_at.add((scene.position, unnumbered(scene.marks.hint)))
