"""Dice with decimal faces."""

import pickle
from decimal import Decimal
from fractions import Fraction

import kybos
import numpy as np
import pytest


@pytest.mark.parametrize("kind", [Fraction, Decimal, float, np.float32])
def test_a_face_is_any_number_that_is_a_decimal(kind):
    assert kybos.Die("a", [1, kind(3.125)]).faces == "1 3.125"
    assert kybos.Die("a", np.array([kind(-0.5), kind(2)])).faces == "-0.5 2"
    assert kybos.Die("a", {kind(2.5): 2, 1: 1}).faces == "1 2.5 2.5"
    assert kybos.Die("a", [1, kind(3)]) == kybos.Die("a", [1, 3])


def test_a_float_is_the_decimal_that_python_prints():
    assert kybos.win_matrix({"a": [0.1], "b": [Fraction(1, 10)]}).duel("a", "b").tie == 1


@pytest.mark.parametrize("face", [Fraction(1, 3), float("nan"), float("inf"), 2**63, 1e-30])
def test_other_faces_are_refused(face):
    with pytest.raises(kybos.InputError):
        kybos.Die("a", [1, face])


def test_sets_with_other_decimal_places_meet_and_are_pickled():
    halves = kybos.DiceSet("halves", [kybos.Die("a", [0.5, 2.5]), kybos.Die("b", "d2 * 1.5")])
    again = pickle.loads(pickle.dumps(halves))
    assert again == halves and again["a"].faces == "0.5 2.5"
    wins = kybos.win_matrix(again, {"c": [0.4, 2.6], "d": "d3"}).win()
    assert wins.tolist() == [[Fraction(1, 2), Fraction(1, 3)], [Fraction(3, 4), Fraction(1, 2)]]


def test_a_decimal_mark_can_be_given(tmp_path):
    file = tmp_path / "dice.txt"
    file.write_text("A: 1,5 2\n")
    assert kybos.read_set(file, decimal_mark="comma")[0].faces == "1.5 2"
    assert kybos.read_set(file, decimal_mark="point")[0].faces == "1 5 2"
