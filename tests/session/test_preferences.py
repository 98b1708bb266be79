import json

import pytest

from fan import FAN
from fan.saves.settings import Settings
from fan.session.preferences import EASY_WINS
from tests.saves.device import sign_in, win, winnable_deals


def test_a_new_player_has_the_present_look_and_no_help(device, session):
    session.change_settings(practice=True, large_print=True, language="de", shuffle="hard")
    for offer in ("tutorial", "install"):
        assert session.claim_offer(offer)
    sign_in(session, "Ada")
    adas = session.settings
    assert adas.practice
    sign_in(session, "Bo")
    assert session.settings == Settings(large_print=True, language="de", offered=("install",))
    session.change_settings(large_print=False)
    sign_in(session, "Ada")
    assert session.settings == device.tab().settings == adas


@pytest.mark.parametrize(("choice", "then"), [({}, "winnable"), ({"shuffle": "easy"}, "easy")])
def test_a_new_player_gets_easy_deals_until_their_third_win(session, choice, then):
    session.change_settings(**choice)
    for code in winnable_deals(EASY_WINS):
        assert session.settings.shuffle == "easy"
        session.open(FAN, code)
        win(session)
    assert (session.wins, session.settings.shuffle) == (3, then)


def test_a_setting_that_is_not_understood_is_kept_and_spoils_no_other(device, session):
    [key] = (key for key in device.stored if key.endswith(":settings"))
    odd = {"game": "a-later-game", "theme": "sepia", "glow": 3, "autoplay": "sometimes"}
    device.stored[key] = json.dumps(odd | {"left_handed": True})
    session = device.tab()
    assert session.settings == Settings(left_handed=True)
    session.change_settings(sounds=True)
    assert json.loads(device.stored[key]).items() >= odd.items()
    assert session.store.notices == []
