"""AnyDice programs from Python."""

import pickle
from fractions import Fraction

import kybos
import pytest

TEXT = 'output d4 named "small" output [explode d6] output d{}'


def test_one_output_is_a_roll_for_exact_answers():
    assert kybos.distribution("output 1@2d6").probability(6) == Fraction(11, 36)
    assert kybos.distance("output [highest 3 of 4d6]", "4d6kh3") == 0
    with pytest.raises(kybos.InputError, match="no dice to roll"):
        kybos.simulate("output 3d6", 10)


def test_each_output_is_a_result():
    small, wild, empty = kybos.parse(TEXT).results()
    assert (small.title, wild.title) == ("small", "output 2")
    assert kybos.distribution(wild).max() == 18
    assert "AnyDice program" in small.notes[0] and "0.463%" in wild.notes[1]
    with pytest.raises(kybos.InputError, match="empty die"):
        kybos.distribution(empty)
    with pytest.raises(kybos.InputError, match="3 outputs"):
        kybos.distribution(TEXT)
    assert "0.463%" in str(kybos.reports.dist(TEXT))


def test_results_keep_to_the_limits_given():
    with pytest.raises(kybos.LimitError, match="line 1, column 8"):
        kybos.parse("output 500d100").results(limits=kybos.Limits(memory=1e6))


def test_a_program_and_its_results_pickle():
    whole = kybos.parse(TEXT)
    assert len(pickle.loads(pickle.dumps(whole)).results()) == 3
    wild = pickle.loads(pickle.dumps(whole.results()[1]))
    assert wild.title == "output 2" and kybos.distribution(wild).max() == 18
