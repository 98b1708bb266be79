from fan import BOX_FAN, FAN
from tests.saves.device import advance, begin, figures, sign_in, win, winnable_deals


def test_two_tabs_keep_each_others_results(device, session):
    other = device.tab()
    for tab, code in zip((session, other), winnable_deals(2), strict=True):
        tab.open(FAN, code)
        advance(tab)
    win(other)
    win(session)
    assert figures(device.tab()).won == session.glance(FAN).won == 2


def test_a_stale_tab_neither_undoes_a_win_nor_overwrites_the_game(device, session):
    advance(session)
    stale = device.tab()
    win(session)
    stale.set_visible(False)
    assert device.tab().round.is_won
    stale.undo()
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
        again = device.tab(tab.place)
        assert (again.players.name, again.position) == (tab.players.name, tab.position)


def test_going_back_from_a_link_finds_even_a_board_that_had_no_move(device, session):
    session.open(FAN, "5", "hard")
    device.tab().open(FAN, "617")
    back = device.tab(session.place)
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
