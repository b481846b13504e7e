"""A program written against kybos 1.0, which uses all of its Python API.

It must pass with every later release, so it is never edited.
"""

import math
import pickle
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

import kybos
from kybos import reports

JOB = {"threads": 1, "limits": kybos.Limits()}
ROWETT = {"Red": [1, 4, 4, 4, 4, 4], "Green": {2: 3, 5: 3}, "Blue": "d{3:5,6}"}


def error_of(call):
    try:
        call()
    except kybos.Error as error:
        return error
    raise AssertionError("an error was expected")


def file_with(path, text):
    path.write_text(text)
    return path


def errors():
    assert kybos.__version__.count(".") == 2
    small = kybos.Limits(memory=1, work=2, rolls=3, rows=4, length=50, nesting=6)
    assert (small.memory, small.work, small.rolls, small.rows) == (1, 2, 3, 4)
    assert (small.length, small.nesting) == (50, 6)
    typo = error_of(lambda: kybos.parse("d6 + foo"))
    assert isinstance(typo, kybos.InputError) and isinstance(typo, ValueError)
    assert typo.position == 5
    assert isinstance(error_of(lambda: kybos.distribution("d6", limits=small)), kybos.LimitError)
    missing = error_of(lambda: kybos.read_set("no such file"))
    assert isinstance(missing, kybos.FileError) and isinstance(missing, OSError)


def distributions():
    roll = kybos.parse(text="(n)d6", depth=3, values={"n": 2}, limits=None)
    assert (roll.text, roll.notation(), roll.notes) == ("(n)d6", "2d6", []) and roll.describe()
    assert {roll: 1}[roll] == 1
    two = kybos.distribution(roll=roll, **JOB)
    assert (len(two), two.total, two.weights[7], two.weight(value=7)) == (11, 36, 6, 6)
    assert two.outcomes[0] == 2 and two.probabilities[0] == 1 / 36
    assert two.probability(value=7) == Fraction(1, 6)
    assert two.at_least(value=11) == two.at_most(value=3)
    assert (two.min(), two.max(), two.quantile(share=0.5)) == (2, 12, 7)
    assert (two.mean(), two.variance()) == (7, Fraction(35, 6))
    coin = kybos.Distribution(weights={1: 0.5, 2: Fraction(1, 2)})
    assert kybos.distance(a=coin, b="d4", **JOB) == Fraction(1, 2)
    stored = b"ckybos._core\nDistribution\n((dI1\nI1\nsI2\nI1\nstR."
    assert pickle.loads(stored) == pickle.loads(pickle.dumps(coin)) == coin


def simulations(folder):
    tally = kybos.simulate(roll="d6", trials=2e5, seed=7, engine="vector", **JOB)
    assert tally.trials == 200_000 and tally.count(value=1) == tally.counts[1]
    assert tally + kybos.Tally(counts={}) == pickle.loads(pickle.dumps(tally))
    assert pickle.loads(b"ckybos._core\nTally\n((dI1\nI4\nstR.").counts == {1: 4}
    single = kybos.roll(roll="d6", times=1, seed=7, engine="boost", **JOB)[0]
    assert kybos.simulate("d6", 1, seed=7, engine="boost").counts == {single: 1}
    assert 0 <= kybos.random_seed() < 10**15
    files = [folder / "1.json", folder / "2.json"]
    for part, file in enumerate(files, 1):
        kybos.simulate("d6", 2e5, seed=7, shard=(part, 2), save=file, resume=True)
    assert kybos.merge(files=files, partial=False, **JOB) == [tally]
    assert reports.merge(files=files, partial=False, against="d4", alpha=0.01, **JOB).rejected
    assert kybos.trials_for_precision(roll="d6", width=0.01, alpha=0.05, seed=1, **JOB) > 20_000


def tests():
    red = dict(enumerate([42, 35, 47, 37, 43, 36], 1))
    fit = kybos.chi_square(tally=red, model="d6", alpha=0.01, **JOB)
    assert math.isclose(fit.statistic, 2.8) and math.isclose(fit.p_value, 0.7307864865887586)
    assert (fit.df, fit.method, fit.verdict, fit.impossible) == (5, "chi-square", "consistent", [])
    assert math.isclose(math.exp(fit.log_p), fit.p_value)
    first = fit.bins[0]
    assert (first.low, first.high, first.observed, round(first.expected)) == (1, 1, 42, 40)
    assert math.isclose(kybos.interval(hits=0, trials=50, alpha=0.05)[1], 1 - 0.025**0.02)
    assert math.isclose(kybos.holm(p_values=[0.01, 0.04])[0], 0.02)
    g = {"alpha": 0.05, "statistic": "g", "trials": 999, "seed": 1} | JOB
    assert math.isclose(kybos.test_counts(tally=red, model="d6", **g).statistic, 2.77484788027688)
    order = kybos.test_order(tally={1: 20, 2: 20}, transitions={(1, 2): 20, (2, 1): 19}, **g)
    assert order.verdict == "rejected"
    usual = {"model": "d20", "alpha": 0.05, "power": 0.8} | JOB
    for truth in ({"bias": 0.1}, {"actual": "d{1..10:11,11..20:9}"}):
        assert kybos.rolls_needed(**usual, **truth) == 2056
        assert reports.power(**usual, **truth)["power"].rows()[0][:3] == [0.05, 0.8, 2056]
    assert abs(kybos.detectable_bias(rolls=2056, **usual) - 0.1) < 1e-3


def sets():
    dice = [kybos.Die(name=name, faces=faces) for name, faces in ROWETT.items()]
    mine = kybos.DiceSet(name="mine", dice=dice)
    assert (mine.name, len(mine), mine.index(name="blue")) == ("mine", 3, 2)
    assert mine.names == [die.name for die in mine] and mine[-1].name == "Blue"
    assert mine["Red"].faces == "1 4 4 4 4 4"
    entry = kybos.catalog_entries()[0]
    assert len(kybos.catalog(name=entry.name)) > 1 and entry.title and entry.sources

    match = {"dice": 1, "rounds": 1} | JOB
    duel = kybos.duel(a=mine[1].roll, b=mine[0].roll, **match)
    assert (duel.win, duel.tie, duel.loss) == (Fraction(7, 12), 0, Fraction(5, 12))
    assert duel.won(rule="majority") and duel.distribution().probability(1) == duel.win
    wins = kybos.win_matrix(set=mine, against=None, **match)
    assert (wins.rows, wins.columns, wins.duel(row=1, column=0).win) == (3, 3, duel.win)
    assert wins.beats(row=1, column=0, rule="margin") and wins.tie()[1, 0] == 0
    assert (wins.win() - wins.loss() == wins.payoff()).all()

    found = kybos.structure(wins=wins, rule="margin", **JOB)
    assert (found.transitive, found.three_cycles, found.complete) == (False, 1, True)
    assert len(found.cycles[0].dice) == 3 and found.strongest.least_win == duel.win
    by_dice = kybos.win_matrices(set=ROWETT, max_dice=2, **JOB)
    flip = kybos.flips(by_dice=by_dice, rule="margin")[0]
    assert (flip.a, flip.b, flip.dice, flip.winner) == (0, 1, 2, 0)
    one = {"set": "rowett", "opponents": 1, "dice": [1], "rule": "margin"} | JOB
    answer = kybos.answers(**one)[0]
    assert (answer.opponents, answer.die, answer.dice, answer.least_win) == ([0], 1, 1, duel.win)
    covered = kybos.coverage(**one)
    assert covered.choices == covered.answered == len(reports.counter(**one)["answers"].rows())
    share = kybos.contest(set=["d2", "d2"], lowest=True, **match)[0]
    assert (share.outright, share.shared) == (Fraction(1, 4), Fraction(1, 2))

    played = {"trials": 10, "seed": 1, "engine": "boost"} | match
    assert kybos.play(a="2", b="1", **played).counts == {1: 10}
    green, red = (kybos.Player(dice=mine, strategy=mix) for mix in ([0, 1, 0], [1, 0, 0]))
    assert kybos.duel(a=green, b=red, **match).win == duel.win
    assert kybos.play(a=green, b=red, **played).trials == 10


def games_and_files(folder):
    morra = kybos.read_payoffs(path=file_with(folder / "game", "2,-3\n-3,4\n"), **JOB)
    assert len(morra.rows) == len(morra.columns) == 2
    solution = kybos.solve(payoff=morra.matrix, **JOB)
    best = [Fraction(7, 12), Fraction(5, 12)]
    assert (solution.value, solution.row, solution.column) == (Fraction(-1, 12), [best], [best])
    assert solution.complete and kybos.payoffs(payoff=morra.matrix, strategy=best)[1] * 12 == -1
    named = kybos.Payoffs(matrix=[[1, 2]], rows=["r"], columns=["a", "b"])
    checking = {"trials": 100, "seed": 1, "alpha": 1e-4, "engine": "vector"}
    assert "play" in reports.game(payoffs=named, strategy="r", **checking, **JOB).tables

    grid = file_with(folder / "set", "1,2,3\n4,5,6\n")
    assert len(kybos.read_set(path=grid, layout="columns", depth=9, **JOB)) == 3
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        kybos.read_set(file_with(folder / "titled", "My two dice\nA: 1 4\nB: 2 3\n"))
    assert caught[0].category is kybos.ReadingWarning
    pairings = kybos.read_pairings(path=file_with(folder / "pairs", "A beats B\n"), **JOB)
    assert (pairings.names, pairings.pairs) == (["A", "B"], [(0, 1)])

    grouped = {"layout": "grouped", "columns": ["side"], "group": "coin", "faces": ["H", "T"]}
    path = file_with(folder / "log", "coin,side\na,H\na,T\na,T\n")
    log = kybos.read_rolls(path=path, **grouped, **JOB)
    assert log.understood and (log.dice[0].name, log.dice[0].counts) == ("a", {"H": 1, "T": 2})
    assert kybos.roll_log(rolls=[1, 2, 2]).dice[0].transitions == {(1, 2): 1, (2, 2): 1}
    for counts in ("1:4,2:5", [4, 5], {1: 4, 2: 5}):
        assert list(kybos.typed_counts(counts=counts).dice[0].counts.values()) == [4, 5]
    fair = {"model": "d2", "alpha": 0.05, "power": 0.8, "bias": 0.1, "trials": 99, "seed": 1}
    for rolls in (log, [1, 2, 2], file_with(folder / "rolls", "1\n2\n2\n")):
        assert reports.fair(log=rolls, **fair, **JOB)["tests"].rows()[0][1] == 3


def designs(folder):
    ring = kybos.Pairings(names=["A", "B", "C"], pairs=[(0, 1), (1, 2), (2, 0)])
    assert kybos.win_matrix(kybos.construct_tournament(pairings=ring, **JOB)).beats(2, 0)
    assert len(kybos.construct_munoz_perera(n=5, **JOB)) == 5
    assert len(kybos.construct_paley(p=7, **JOB)) == 7
    assert len(kybos.construct_cycle(dice=3, tolerance=0.01, **JOB)) == 3
    assert math.isclose(kybos.best_cycle_win(dice=4), 2 / 3)
    cubes = {"sum": "2d6", "min_face": 1, "sides": (6, 6)} | JOB
    assert kybos.relabel(**cubes)[1]["B"].faces == "1 3 4 5 6 8"
    assert kybos.count_relabelings(**cubes) == reports.relabel(**cubes)["summary"].rows()[0][0] == 2

    kind = {"faces": 6, "max_value": 6, "sum": 21, "rule": "margin"} | JOB
    census = kybos.census(**kind)
    assert (census.dice, census.tied_pairs, census.cycles) == (32, 125, 577)
    assert len(kybos.census_cycles(**kind)) == 577
    assert kybos.sample_census(trials=1000, seed=1, **kind).cycles < 1000
    assert reports.census(trials=0, seed=1, alpha=0.01, **kind)["summary"].rows()[0][2] == 577

    search = {"rule": "margin", "time": 600, "seed": 1} | JOB
    plain = {"distinct": False, "equal_sums": False, "primes": False, "reverses": False}
    best = kybos.search_cycle(dice=3, faces=6, max_value=None, **plain, **search)
    assert (best.found, best.status, len(best.dice)) == (True, "proved best", 3)
    assert best.least_win == best.bound == Fraction(7, 12)
    assert best.smallest_values and best.wrong_pairs == 0
    assert not reports.search(result=best, **JOB).failed
    search |= {"faces": 3, "sweeps": 0, "resume": True}
    assert kybos.search_tournament(pairings=ring, save=folder / "ring.json", **search).found
    assert kybos.search_players(players=3, dice=7, symmetry=0, save=folder / "7", **search).found


def commands():
    rolled = {"seed": 1, "engine": "boost"} | JOB
    checked = {"set": "rowett", "trials": 1000, "alpha": 1e-4} | rolled
    match = {"dice": 1, "rounds": 1} | checked
    for report, table, rows in [
        (reports.dist(rolls=["d6", "d2"], **JOB), "distribution", 8),
        (reports.throws(first="d6", second="d6", sum=8, **JOB), "throws", 5),
        (reports.same(first="d6", second="d6", **JOB), "same", 1),
        (reports.roll(rolls="d6", times=4, **rolled), "rolls", 4),
        (reports.simulate(rolls="d6", trials=99, against="d6", alpha=0.01, **rolled), "counts", 6),
        (reports.matrix(rule="margin", **match), "pairs", 3),
        (reports.reversal(max_dice=2, rule="margin", **checked), "flips", 3),
        (reports.contest(lowest=False, **match), "players", 3),
        (reports.game(against="efron", strategy="uniform", **match), "exploits", 4),
        (reports.dice(set=ROWETT, **JOB), "dice", 3),
        (reports.catalog(name="efron", **JOB), "dice", 4),
        (reports.report(**checked).parts["rowett"], "pairs", 3),
    ]:
        assert len(report[table].rows()) == rows


def writers(folder):
    report = reports.dist("d2!")
    assert report.title == "d2!" and report.notes and not report.rejected
    assert "<svg" in report._repr_html_() and "d2!" in repr(report)
    table = reports.dist("d2")["distribution"]
    assert table.name == "distribution" and table.columns[:2] == ["expression", "outcome"]
    assert table.rows(exact=True)[0][2] == table.to_pandas(exact=False).probability[0] == 0.5
    assert "d2,1,1/2,1,1/2" in table.to_csv(exact=True) and "<table" in table._repr_html_()
    figure = report.figures()["distribution"]
    assert figure.name and figure.title and figure.caption and figure._repr_svg_() == figure.svg
    report.write(folder=folder / "out", exact=True)
    report.write(folder / "out")
    assert (folder / "out/index.html").exists()


errors()
distributions()
tests()
sets()
commands()
with tempfile.TemporaryDirectory() as scratch:
    for part in (simulations, games_and_files, designs, writers):
        part(Path(scratch))
