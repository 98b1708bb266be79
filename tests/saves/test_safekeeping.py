from datetime import timedelta

from fan.saves.safekeeping import Safekeeping
from tests.saves.device import begin


def test_a_reminder_needs_many_games_in_no_backup_and_comes_once_a_month_at_most(device, session):
    def reminder(days):
        tab = device.tab()
        keeper = Safekeeping(tab.store, tab.players)
        return keeper.games_to_remind_of(device.today + timedelta(days))

    begin(session, *range(1, 25))
    assert reminder(0) == 0
    begin(session, 25)
    assert [reminder(days) for days in (0, 0, 29, 30)] == [25, 0, 0, 25]
    keeper = Safekeeping(session.store, session.players)
    keeper.note_backup(day := device.today + timedelta(60))
    assert (keeper.last_backup, reminder(200)) == (day, 0)
    begin(session, *range(26, 56))
    assert [reminder(days) for days in (61, 200)] == [0, 30]
