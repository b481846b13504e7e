"""Known data in any layout gives the known answer, or a question with an answer that gives it.
That holds too with a column, a row or a table added that nothing explains.

Run as a script with a number of files, it prints the shares of each.
"""

import random
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from operator import mul

import log_sheets
import pytest
import sheets
from program import kybos, offers, rows


def is_log(table, dice):
    found = defaultdict(Counter)
    for row in table:
        found[row["die"]][row["face"]] = int(row["observed"])
    return [+counts for counts in found.values()] == [
        {str(face): count for face, count in die.items()} for die in dice
    ]


def is_set(table, dice):
    """By each die's chance against each, itself included."""

    def wins(a, b):
        ways = sum(a[x] * b[y] for x, y in product(a, b) if x > y)
        return Fraction(ways, a.total() * b.total())

    found = [[Fraction(cell) for cell in list(row.values())[1:]] for row in table]
    return found == [[wins(a, b) for b in dice] for a in dice]


def mix(payoffs):
    """Payoffs are from -9 to 9, so what this mix gains in a column gives each of them."""
    return [20**row for row in range(len(payoffs))]


def is_game(table, payoffs):
    shares = [Fraction(weight, sum(mix(payoffs))) for weight in mix(payoffs)]
    gains = [sum(map(mul, shares, column)) for column in zip(*payoffs, strict=True)]
    return sorted(Fraction(row["payoff"]) for row in table) == sorted(gains)


def is_tournament(table, pairs):
    faces = {row["name"].lower(): [int(face) for face in row["faces"].split()] for row in table}
    edge = {
        (a, b): sum((x > y) - (x < y) for x, y in product(faces[a], faces[b]))
        for a, b in product(faces, repeat=2)
    }
    return {pair for pair in edge if edge[pair] > 0} == pairs


KINDS = {
    "logs": (log_sheets.log, "fair - --trials 9 --seed 1 --table faces", is_log),
    "small logs": (log_sheets.small_log, "fair - --trials 9 --seed 1 --table faces", is_log),
    "sets": (sheets.dice_set, "matrix - --table matrix", is_set),
    "games": (sheets.game, "game --payoff - --table exploits --strategy", is_game),
    "pairings": (sheets.pairings, "construct tournament -", is_tournament),
}
WITH_INTRUDERS = ["logs", "sets", "games"]


def outcome(kind, seed, intruding=False):
    """It is "right", "question" or "wrong"."""
    write, command, holds = KINDS[kind]
    layout, text, known = write(
        (sheets.Intruding if intruding else random.Random)(f"{kind} {seed}")
    )
    words = [*command.split(), *([",".join(map(str, mix(known)))] if kind == "games" else [])]

    def read(*options):
        done = kybos(*words, *options, "--format", "csv", "--exact", input=text, code=(0, 2))
        # Which die it is, is a question of its own.
        if "  --model" in done.stderr:
            return read(*options, *offers(done)[0])
        return done.returncode == 0 and holds(rows(done.stdout), known), done

    right, done = read()
    settled = any(read(*option)[0] for option in offers(done))
    verdict = "right" if right else "question" if settled else "wrong"
    return verdict, f"seed {seed}, {layout}:\n{text[:400]}\n{done.stderr}"


def verdicts(kind, intruding):
    outcomes = [outcome(kind, seed, intruding) for seed in range(250)]
    assert not [story for verdict, story in outcomes if verdict == "wrong"]
    return Counter(verdict for verdict, _ in outcomes)


@pytest.mark.parametrize("kind", ["logs", "sets", "games", "pairings"])
def test_the_answer_is_the_known_one_or_a_question(kind):
    assert verdicts(kind, intruding=False)["right"] >= 0.85 * 250


@pytest.mark.parametrize("kind", WITH_INTRUDERS)
def test_numbers_that_nothing_explains_make_no_wrong_answer(kind):
    assert verdicts(kind, intruding=True)["question"] > 0


def test_a_few_numbered_rolls_are_not_taken_for_a_tally():
    assert verdicts("small logs", intruding=False)["question"] > 0


def test_a_few_fair_sums_are_not_rejected_as_a_flat_die():
    """They are tested as 2d6, or that is offered. At 1,000 to 1, two misses in 200 are too many."""
    misses = 0
    for seed in range(200):
        dice = random.Random(f"2d6 {seed}")
        text = " ".join(str(dice.randint(1, 6) + dice.randint(1, 6)) for _ in range(20))
        words = ["fair", "-", "--layout", "list", "--trials", 99, "--format", "csv"]
        done = kybos(*words, input=text, code=(0, 2))
        models = [row["model"] for row in rows(done.stdout)] or [each[1] for each in offers(done)]
        misses += "2d6" not in models
    assert misses < 2


if __name__ == "__main__":
    for kind, intruding in [*product(KINDS, [False]), *product(WITH_INTRUDERS, [True])]:
        shares = Counter(outcome(kind, seed, intruding)[0] for seed in range(int(sys.argv[1])))
        print(kind, "with an intruder" * intruding, dict(shares))
