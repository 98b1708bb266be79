from tests.web.monkey import Monkey


def test_a_short_soak(visit):
    """tests/benchmarks/soak.py is the long one."""
    player = visit("?game=fan&deal=2", viewport={"width": 390, "height": 844})
    monkey = Monkey(player, seed=1)
    monkey.run(120, reloads=True)
    monkey.reload()
    monkey.run(120, reloads=True)
