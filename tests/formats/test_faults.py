from fan import BOX_FAN, FAN, FREE_FAN, SHAMROCKS, VARIANTS, deal, parse_card
from fan.formats.faults import Fault, Problem, find_faults, impossible_builds
from tests.boards import hasty_game

DEAL = deal(FAN, 2)  # QD JC TC is its first fan, and JH its last
QD, JC, TC, JH, AH = map(parse_card, ["QD", "JC", "TC", "JH", "AH"])


def faults(position, **changes):
    return list(find_faults(position._replace(**changes)))


def test_play_makes_no_fault():
    for variant in VARIANTS.values():
        for position in hasty_game(variant, 3, most_moves=60).positions:
            assert (faults(position), list(impossible_builds(position))) == ([], [])


def test_every_fault_is_found_with_its_cards():
    assert faults(DEAL, fans=((QD, QD), *DEAL.fans[1:], ()), foundations=(1, 0, 0, 0)) == [
        Fault(Problem.EXTRA_FAN, (), 18),
        Fault(Problem.DOUBLED, (QD,)),
        Fault(Problem.ALSO_HOME, (AH,)),
        Fault(Problem.MISSING, (TC, JC)),
    ]


def test_faults_that_depend_on_the_rules():
    fans = ((QD, JC, TC, JH), *DEAL.fans[1:-1])
    assert faults(DEAL, fans=fans) == []
    assert list(impossible_builds(DEAL._replace(fans=fans))) == [(0, JH, TC)]
    assert faults(DEAL, fans=fans, variant=SHAMROCKS) == [Fault(Problem.OVERFULL_FAN, fans[0], 0)]
    assert Fault(Problem.ACE_NOT_HOME, (AH,)) in faults(deal(BOX_FAN, 2), foundations=(0, 1, 1, 1))
    free = deal(FREE_FAN, 2)
    in_cell = free.reserve._replace(cells=(JH, None))
    assert faults(free, reserve=in_cell) == [Fault(Problem.DOUBLED, (JH,))]
