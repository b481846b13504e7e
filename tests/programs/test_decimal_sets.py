"""Sets whose dice have decimal faces: their files, their chances, and what is shown of them."""

import json
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import sheets
from program import DATA, column, kybos, offers, rows, table
from workbooks import ods, xlsx

# They beat each other in a circle, and no two have the same denominator.
DICE = {"A": "2 4 9", "B": "1.5 6 8.5", "C": "2.25 4.2 6.4"}
PAIR = {"A": "0.5 2.5 4", "B": "1 2.25 3"}


def saved(content, name="dice.txt"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def typed(dice, factor=1):
    return "".join(
        f"{name}: {' '.join(f'{float(Fraction(face) * factor):g}' for face in faces.split())}\n"
        for name, faces in dice.items()
    )


def dice_table(file, *options):
    """The set file that kybos writes."""
    with TemporaryDirectory() as folder:
        kybos("report", file, *options, "--trials", 99, "--seed", 1, "--out", folder)
        return next(Path(folder).rglob("dice.csv")).read_text()


def faces_in(content, *options):
    return {row["name"]: row["faces"] for row in rows(dice_table(saved(content), *options))}


def answers_to(content):
    """The faces that each answer to the question gives."""
    asked = kybos("matrix", saved(content), code=2)
    return [list(faces_in(content, *option).values()) for option in offers(asked)]


@pytest.mark.parametrize(
    "content",
    [
        "A: .5, 2.50, 4.0\nB: 1, 2.25, 3\n",
        "A = [0.5,2.5,4]\nB = d{1, 2.25, 3}\n",
        "A: 0.5-2.5-4\nB: 1:1/3 2.25:1/3 3:1/3\n",
        "A: 0.5, 2.5, 4.0.\nB: 1, 2.25, 3.\n",
        "A: 0,5; 2,5; 4\nB: 1; 2,25; 3\n",
        "A,0.5,2.5,4\nB,1,2.25,3\n",
        'A,"0,5","2,5",4\nB,1,"2,25",3\n',
        "A;0,5;2,50;4,0\nB;1;2,25;3\n",
        "A\t0,5\t2,500\t4\nB\t1\t2,250\t3\n",
        "A 0.5 2.5 4\nB 1 2.25 3\n",
        "A;B\n0,5;1\n2,5;2,25\n4;3\n",
        "#,A,B\n1,0.5,1\n2,2.5,2.25\n3,4,3\nTotal,7,6.25\nMean,2.33,2.08\n",
        "name,faces,mean\nA,0.5 2.5 4,2.33\nB,1 2.25 3,2.08\n",
        "name,faces,weights\nA,0.5 2.5 4,0.1 0.1 0.1\nB,1 2.25 3,0.2 0.2 0.2\n",
        "name;faces;weights\nA;0,5 2,5 4;0,1 0,1 0,1\nB;1 2,25 3;1 1 1\n",
        "die,face\nA,0.5\nA,2.5\nA,4\nB,1\nB,2.25\nB,3\n",
        "die;face;weight\nA;0,5;1\nA;2,5;1\nA;4;1\nB;1;1\nB;2,25;1\nB;3;1\n",
        "die,0.5,1,2.25,2.5,3,4\nA,1,0,0,1,0,1\nB,0,1,1,0,1,0\n",
        "die,w 0.5,w 1,w 2.25,w 2.5,w 3,w 4\nA,1,,,1,,1\nB,,1,1,,1,\n",
        "value;A;B\n0,5;1;0\n1;0;1\n2,25;0;1\n2,5;1;0\n3;0;1\n4;1;0\n",
        "| die | f1 | f2 | f3 |\n|---|---|---|---|\n| A | 0,5 | 2,5 | 4 |\n| B | 1 | 2,25 | 3 |\n",
        '{"A": [0.5, 2.500, 4], "B": [1, 225e-2, 3]}',
        '{"A": {"0.5": 1, "2.5": 1, "4": 1}, "B": {"1": 1, "2.25": 1, "3": 1}}',
        '[{"name": "A", "faces": [0.5, 2.5, 4]}, {"name": "B", "faces": [1, 2.25, 3]}]',
        xlsx({"Dice": [["A", "B"], [0.5, 1], [2.5, 2.25], [4, 3]]}),
        ods({"Dice": [["A", 0.5, 2.5, 4], ["B", 1, 2.25, 3]]}),
    ],
    ids=lambda content: content[:2].hex() if isinstance(content, bytes) else None,
)
def test_decimal_faces_are_read_in_every_shape(content):
    assert faces_in(content) == PAIR


@pytest.mark.parametrize(
    "content, faces",
    [
        ("A: 1,5\nB: 1,4, 4, 4\n", ["1 5", "1 4 4 4"]),
        ("A: 1.125, 2.250\nB: 1, 2\n", ["1.125 2.25", "1 2"]),
        ("A;1.250;2,5\nB;1,125;2\n", ["1250 2.5", "1.125 2"]),
        ("A: 1,5; 2,5\nB: 1,4\n", ["1.5 2.5", "1.4"]),
        ("A,1,2,6.5\nB,2,3,4\n", ["1 2 6.5", "2 3 4"]),
        ("die,0,0.5,2\nA,1,2,1\nB,2,1,1\n", ["0 0.5 0.5 2", "0 0 0.5 2"]),
        ("side,A,B\n1,0.5,0.75\n2,0.5,0.25\n", ["1 2", "1 1 1 2"]),
        (xlsx({"Dice": [["A", 1.125, 0.1 + 0.2], ["B", 1, 2]]}), ["1.125 0.3", "1 2"]),
    ],
    ids=range(8),
)
def test_the_rest_of_a_file_says_what_its_marks_and_numbers_are(content, faces):
    assert list(faces_in(content).values()) == faces


@pytest.mark.parametrize(
    "content, one, other",
    [
        ("A: 1,5 2\nB: 1 2\n", ["1 5 2", "1 2"], ["1.5 2", "1 2"]),
        ("A: 1,5, 2,5\nB: 1, 2\n", ["1 5 2 5", "1 2"], ["1.5 2.5", "1 2"]),
        ("A;1;2\nB;1,5\n", ["1 2", "1 5"], ["1 2", "1.5"]),
        ("A;1,250;3\nB;1;2\n", ["1250 3", "1 2"], ["1.25 3", "1 2"]),
        ("A,4,1,5,3.33\nB,6,1,2,3\n", ["4 1 5", "6 1 2"], ["4 1 5 3.33", "6 1 2 3"]),
        ("A,4,1,5,0.55\nB,6,1,2,0.45\n", ["4 1 5", "6 1 2"], ["4 1 5 0.55", "6 1 2 0.45"]),
        ("die,grams,up,down\nA,4.5,2,1\nB,4,1,3\n", ["2 1", "1 3"], ["4.5 2 1", "4 1 3"]),
        ("A,B\n1,2\n4,3\n2.5,2.5\n", ["1 4", "2 3"], ["1 4 2.5", "2 3 2.5"]),
        ("A,B,chance\n1,2,0.5\n4,3,0.5\n", ["1 4", "2 3"], ["1 4", "2 3", "0.5 0.5"]),
        (
            "A,B\n0.1,0.1\n0.2,0.7\n0.4,0.1\n0.7,0.9\n",
            ["0.1 0.2 0.4", "0.1 0.7 0.1"],
            ["0.1 0.2 0.4 0.7", "0.1 0.7 0.1 0.9"],
        ),
    ],
)
def test_what_may_be_no_decimal_face_is_a_question(content, one, other):
    assert answers_to(content) == [one, other]


def test_numbers_that_add_up_like_weights_can_be_faces():
    content = "A,0.25,0.25,0.5\nB,0.1,0.3,0.6\n"
    assert (
        "If they are faces, give --layout rows"
        in kybos("matrix", saved(content), "--format", "csv").stderr
    )
    assert faces_in(content)["A"] == "1 2 3 3"
    assert faces_in(content, "--layout", "rows")["A"] == "0.25 0.25 0.5"


@pytest.mark.parametrize(
    "faces, message",
    [
        ("1/3 2", "line 2: '1/3' is not a face"),
        ("0.5..3.5", "line 2: a run such as 1..6 has whole ends"),
        ("0.12345678901234567890123 2", "line 2: '0.12345678901234567890123' is not a face"),
        ("0.000000000000000001 0", "200 is too large to be set beside"),
    ],
)
def test_a_face_that_cannot_be_held_is_refused(faces, message):
    assert message in kybos("matrix", saved(f"A: 1 200\nB: {faces}\n"), code=2).stderr


def test_decimal_commas_between_spaces_are_named_as_a_cause():
    assert "put semicolons" in kybos("matrix", saved("A 1,5 2,5\nB 1,5 3,5\n"), code=2).stderr


def test_halved_faces_give_the_same_chances_in_any_layout():
    def wins(a, b):
        ways = sum(a[x] * b[y] for x, y in product(a, b) if x > y)
        return Fraction(ways, a.total() * b.total())

    right = 0
    for seed in range(150):
        source = random.Random(seed)
        write = sheets.SETS[
            source.choice(["rows", "lists", "columns", "long", "typed", "brackets"])
        ]
        dice = {name: sorted(source.randrange(41) / 2 for _ in range(6)) for name in sheets.NAMES}
        text = write(source, dice, 6)
        counts = [Counter(faces) for faces in dice.values()]
        known = [[wins(a, b) for b in counts] for a in counts]
        words = ["matrix", "-", "--table", "matrix", "--format", "csv", "--exact"]
        done = kybos(*words, input=text, code=(0, 2))
        answers = [kybos(*words, *option, input=text, code=(0, 2)) for option in offers(done)]
        assert known in [
            [[Fraction(cell) for cell in list(row.values())[1:]] for row in rows(each.stdout)]
            for each in answers or [done]
        ], text
        right += not answers
    assert right >= 0.85 * 150


@pytest.mark.parametrize("options", [[], ["--decimal-comma"]])
def test_a_saved_set_has_version_2_only_for_decimals_and_opens_again(options):
    stored = DATA / "stored/set-2.csv"
    assert rows(dice_table(stored)) == rows(stored.read_text())
    written = dice_table(saved("A: 1.125 2.375\nB: 1 2\n"), *options)
    assert faces_in(written) == {"A": "1.125 2.375", "B": "1 2"}
    assert rows(dice_table(saved("A: 1.0 2\n")))[0]["version"] == "1"


def test_the_chances_are_those_of_counting_the_faces():
    faces = {name: [Fraction(face) for face in text.split()] for name, text in DICE.items()}
    sums = {name: [x + y for x, y in product(each, each)] for name, each in faces.items()}
    for row in table("matrix", saved(typed(DICE)), "--dice", 2, "--table", "matrix", "--exact"):
        first, *chances = row.values()
        assert list(map(Fraction, chances)) == [
            Fraction(sum(x > y for x, y in product(sums[first], sums[second])), 81)
            for second in DICE
        ]


@pytest.mark.parametrize(
    "command",
    [
        "matrix --dice 2 --rounds 3 --trials 9999 --seed 1",
        "contest --trials 9999 --seed 1",
        "contest --dice 2 --rounds 3 --lowest --trials 9999 --seed 1",
        "orders --trials 9999 --seed 1",
        "counter --opponents 2",
        "reversal --trials 9999 --seed 1",
        "game --trials 9999 --seed 1",
        "game --against others.txt --rounds 2 --trials 9999 --seed 1",
    ],
)
def test_a_set_has_the_chances_and_the_rolls_of_its_multiple(command):
    name, *options = command.split()
    answers = []
    for factor in (1, 1000):
        saved(typed({"X": "0.125 6.5", "Y": "4 4.125"}, factor), "others.txt")
        done = kybos(name, saved(typed(DICE, factor)), *options, "--format", "json", "--exact")
        assert "rejected" not in done.stdout
        answers.append(json.loads(done.stdout))
    assert answers[0] == answers[1]


def test_a_die_with_no_longest_length_meets_decimals():
    # An exploding d2 gives 1 with chance 1/2, 3 with 1/4, and so on.
    wins = column("win", "matrix", "d2!", "d{0.5,2.5,3.5}", "--trials", 9999, "--seed", 1)
    assert float(wins[0]) == pytest.approx((1 + 1 / 2 + 1 / 4) / 3)


def page_of(dice):
    kybos("report", saved(typed(dice)), "--trials", 999, "--seed", 1, "--out", "out")
    return next(Path("out").rglob("dice.csv")).parent


def texts_in(chart):
    return re.findall(r">([^<>]+)</text>", chart.read_text())


def test_a_report_shows_the_true_faces_and_totals():
    folder = page_of(DICE)
    outcomes = {}
    for row in rows((folder / "distributions.csv").read_text()):
        outcomes.setdefault(row["die"], []).append(Fraction(row["outcome"]))
    faces = {name: [Fraction(face) for face in text.split()] for name, text in DICE.items()}
    totals = sorted(set(map(sum, product(*faces.values()))))
    assert outcomes == faces | {"A + B + C": totals}
    assert set(DICE.values()) <= set(texts_in(folder / "cycle.svg"))
    assert {"2.25", "4.2", "6.4"} <= set(texts_in(folder / "net_3.svg"))
    grids = [text for grid in folder.glob("faces_*.svg") for text in texts_in(grid)]
    assert set(" ".join(DICE.values()).split()) <= set(grids)


@pytest.mark.parametrize(
    "dice, sentences",
    [
        ({"A": "0.5 0.5 2"}, ["rolls from 0.5 to 2, and 1 on average", "How often A makes 0.5"]),
        ({"A": "2.5"}, ["always shows 2.5"]),
        ({"A": "1.5 2.5", "B": "1 1 1 9"}, ["it averages 2, and B averages 3"]),
    ],
)
def test_a_report_tells_of_true_values(dice, sentences):
    page = (page_of(dice) / "index.html").read_text()
    for sentence in sentences:
        assert sentence in page


def test_numerators_are_not_taken_for_ordinary_dice():
    for unit in (Fraction(1, 2), Fraction(1, 10)):
        file = saved(typed({"A": "1 2 2 3 3 4", "B": "1 3 4 5 6 8"}, unit))
        assert "2d6" not in kybos("report", file, "--trials", 99, "--seed", 1).stdout
    assert "relabel takes dice with whole faces" in kybos("relabel", "2d{0.5,1}", code=2).stderr
