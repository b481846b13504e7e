"""Outcomes are given and taken as they are: an int, a Fraction, a str or a tuple."""

import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import kybos
import numpy as np
import pytest

STORED = Path(__file__).parents[1] / "data" / "stored"
HALF = Fraction(1, 2)

# Each roll has equally likely outcomes.
ROLLS = {
    "d3": [1, 2, 3],
    "d3 * 0.5 - 1": [-HALF, 0, HALF],
    'd{"orcs", "goblins"}': ["orcs", "goblins"],
    'd{"3", 3, 0.5}': ["3", HALF, 3],
    '(hp: d2 * 0.5, kind: d{"a", "b"})': [(HALF, "a"), (HALF, "b"), (1, "a"), (1, "b")],
}


@pytest.mark.parametrize(("text", "outcomes"), ROLLS.items())
def test_every_result_has_the_outcomes_themselves(text, outcomes):
    exact = kybos.distribution(text)
    assert repr(list(exact.weights)) == repr(exact.outcomes.tolist()) == repr(outcomes)
    assert repr([row[1] for row in kybos.reports.dist(text)["counts"].rows()]) == repr(outcomes)
    tally = kybos.simulate(text, 1000, seed=1)
    rolls = kybos.roll(text, 1000, seed=1).tolist()
    assert tally.counts == {each: rolls.count(each) for each in outcomes}
    for each in outcomes:
        assert exact.probability(each) == Fraction(exact.weight(each), exact.total)
        assert exact.probability(each) == Fraction(1, len(outcomes))
        assert tally.count(each) == rolls.count(each)
        assert kybos.parse(text).outcome(each) == each
    assert [each.low for each in kybos.chi_square(tally, exact).bins] == outcomes


@pytest.mark.parametrize(("text", "outcomes"), ROLLS.items())
def test_a_dict_of_outcomes_will_do(text, outcomes):
    even = dict.fromkeys(outcomes, 50)
    assert kybos.Distribution(even) == kybos.distribution(text)
    assert kybos.chi_square(even, text).statistic == pytest.approx(0, abs=1e-20)
    tally = kybos.simulate(text, 1000, seed=1)
    assert kybos.Tally(tally.counts) == tally
    assert (tally + even).counts == {each: count + 50 for each, count in tally.counts.items()}


@pytest.mark.parametrize("text", ROLLS)
def test_they_pass_through_pickles(text):
    exact, tally = kybos.distribution(text), kybos.simulate(text, 1000, seed=1)
    fit, table = kybos.chi_square(tally, exact), kybos.reports.dist(text)["distribution"]
    again = pickle.loads(pickle.dumps([exact, tally, fit, table]))
    assert again == [exact, tally, fit, table]
    assert (again[0].weights, again[1].counts) == (exact.weights, tally.counts)
    assert again[3].rows() == table.rows()


def test_decimals_are_numbers():
    exact = kybos.distribution("d6 * 0.5")
    assert (exact.mean(), exact.variance()) == (Fraction(7, 4), Fraction(35, 48))
    assert (exact.min(), exact.quantile(0.5), exact.max()) == (HALF, 3 * HALF, 3)
    for kind in (Fraction, Decimal, float, np.float32):
        assert exact.probability(kind(2.5)) == Fraction(1, 6)
        assert exact.probability(kind(2.25)) == exact.weight(kind(5)) == 0
        assert (exact.at_least(kind(2.25)), exact.at_most(kind(2.25))) == (
            Fraction(1, 3),
            Fraction(2, 3),
        )
    assert (exact.at_least(2**70), exact.at_least(-(2**70))) == (0, 1)
    assert kybos.distribution("d3 * 0.1").probability(0.3) == Fraction(1, 3)
    assert kybos.distribution("0.5 * 2 * d6") == kybos.distribution("d6")
    assert kybos.distance("d2 * 0.5", "d2") == HALF
    assert kybos.chi_square({HALF: 3, 1: 40, 2: 40}, "d2").impossible == [HALF]
    assert kybos.chi_square({1: 40, 5: 3}, "d2 * 0.5").impossible == [5]
    assert (kybos.Tally({0.5: 1}) + {0.2: 2}).counts == {Fraction(1, 5): 2, HALF: 1}
    ends = kybos.mean_interval({0: 90, 0.5: 10}, lowest=0, highest=0.5)
    assert ends == pytest.approx([end / 2 for end in kybos.interval(10, 100)])
    assert kybos.reports.dist("d2 * 0.5")["counts"].to_pandas().outcome.tolist() == [0.5, 1]


def test_an_outcome_of_another_kind_is_an_error():
    winner = kybos.distribution('d{"orcs", "goblins"}')
    for call, message in [
        (lambda: winner.probability(0), "not of the kind"),
        (lambda: winner.probability("gobins"), "Did you mean goblins"),
        (lambda: winner.at_least("orcs"), "only numbers have an order"),
        (lambda: kybos.distribution("d6").probability("3"), "not of the kind"),
        (lambda: kybos.distribution("(d6, d6)").probability((1, 2, 3)), "not of the kind"),
        (lambda: kybos.Distribution({Fraction(1, 3): 1}), "no decimal"),
        (lambda: kybos.Tally({1: 1, (1, 2): 1}), "as many parts"),
        (lambda: kybos.Tally({2**63: 1}), "too many digits"),
        (lambda: kybos.Tally({float("nan"): 1}), "nan"),
    ]:
        with pytest.raises(kybos.InputError, match=message):
            call()


def test_the_codes_in_old_pickles_can_be_read():
    old = pickle.loads((STORED / "pickles-1.pickle").read_bytes())["labels"]
    game = kybos.parse('if d6 == 6 then "hit" else "miss"')
    assert {game.outcome(code) for code in old.weights} == {"hit", "miss"}
