from fan import BOX_FAN, FAN
from tests.saves.device import advance, begin, figures, go_back, sign_in, win, winnable_deals


def test_two_tabs_keep_each_others_results(device, session):
    other = device.tab()
    for tab, code in zip((session, other), winnable_deals(2), strict=True):
        tab.open(FAN, code)
        advance(tab)
    win(other)
    win(session)
    assert figures(device.tab()).won == session.summary(FAN).won == 2


def test_a_stale_tab_neither_undoes_a_win_nor_overwrites_the_game(device, session):
    advance(session)
    stale = device.tab()
    win(session)
    stale.set_visible(False)
    assert device.tab().round.is_won
    go_back(stale)
    assert figures(device.tab()).won == 1


def test_a_tab_keeps_its_player_and_board_over_a_reload(device, session):
    sign_in(session, "Ada")
    advance(session, 3)
    guest, other = device.tab(), device.tab()
    guest.change_stored(guest.players.sign_out)
    begin(other, 7, variant=FAN)
    begin(other, 8)
    sign_in(other, "Bo")
    for tab in (session, guest, other):
        again = device.tab(tab.tab)
        assert (again.tab, again.round.node.position) == (tab.tab, tab.round.node.position)


def test_going_back_from_a_link_finds_even_a_board_that_had_no_move(device, session):
    session.open(FAN, "5", "hard")
    device.tab().open(FAN, "617")
    back = device.tab(session.tab)
    assert (back.round.code, back.round.kind) == ("5", "hard")


def test_switching_games_comes_back_to_this_tabs_board(device, session):
    advance(session)
    begin(device.tab(), 7, variant=FAN)
    session.switch_game(BOX_FAN)
    session.switch_game(FAN)
    assert session.round.code == "2"


def test_settings_follow_only_the_same_player(device, session):
    sign_in(session, "Ada")
    same, other = device.tab(), device.tab()
    sign_in(other, "Bo")
    session.change_settings(practice=True)
    for tab in (same, other):
        tab.follow_storage()
    assert (same.settings.practice, other.settings.practice) == (True, False)


def test_each_player_comes_back_to_the_game_that_they_were_in(session):
    sign_in(session, "Ada")
    begin(session, 7)
    sign_in(session, "Bo")
    begin(session, 8, variant=FAN)
    for name, game in (("Ada", (BOX_FAN, "7")), ("Bo", (FAN, "8"))):
        sign_in(session, name)
        assert (session.variant, session.round.code, session.round.node.depth) == (*game, 1)


def test_a_hidden_tab_catches_up_when_it_is_shown(device, session):
    session.set_visible(False)
    advance(device.tab(), 2)
    session.store.on_change()
    assert session.round.node.depth == 0
    session.set_visible(True)
    assert session.round.node.depth == 2
