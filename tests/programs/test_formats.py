"""Workbooks, encodings, the chats of virtual tabletops, and printed tables."""

import json
from datetime import date
from pathlib import Path

import pytest
from program import column, kybos, offers, table
from workbooks import Formula, ods, xlsx, zipped

ROLLS = [3, 6, 1, 1, 5, 6, 2, 6]
COUNTS = {"1": 2, "2": 1, "3": 1, "5": 1, "6": 3}
both_workbooks = pytest.mark.parametrize("write", [xlsx, ods])


def saved(content, name="file"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def counts(file, *options):
    """By die, without the faces that never came up."""
    found = {}
    for row in table("fair", file, *options, "--table", "faces"):
        if int(row["observed"]):
            found.setdefault(row["die"], {})[row["face"]] = int(row["observed"])
    return found


@both_workbooks
def test_a_workbook_gives_stored_values_and_knows_its_dates(write):
    rows = [[None, date(2024, 5, 3), Formula("RANDBETWEEN(1,6)", roll)] for roll in ROLLS]
    total = [None, "Total", Formula("SUM(C3:C10)", sum(ROLLS))]
    sheets = {"About": [["Class 7B"]], "Data": [[], [None, "when", 'Grün, "big"'], *rows, total]}
    assert counts(saved(write(sheets))) == {'Grün, "big"': COUNTS}


@both_workbooks
def test_a_workbook_holds_a_set_a_game_or_pairings(write):
    dice = saved(write({"S": [["A", "B"], [1, 2], [4, 3], [4, 5]]}))
    assert column("win", "matrix", dice, "--exact") == ["4/9"]
    game = saved(write({"S": [[None, "x", "y"], ["a", 1.125, 0], ["b", 0, 0.1 + 0.275]]}))
    assert column("value", "game", "--payoff", game, "--exact", "--table", "summary") == ["9/32"]
    pairs = saved(write({"S": [["winner", "loser"], ["P", "Q"], ["Q", "R"]]}))
    assert column("name", "construct", "tournament", pairs) == ["P", "Q", "R"]


@both_workbooks
def test_several_sheets_of_numbers_are_a_question(write):
    first, second = ([["roll"], *([roll] for roll in rolls)] for rolls in (ROLLS, [1, 6, 6]))
    file = saved(write({"Ann's": first, "Day 2": second}))
    choices = offers(kybos("fair", file, code=2))
    assert choices == [["--sheet", "Ann's"], ["--sheet", "Day 2"]]
    assert [counts(file, *each)["file"] for each in choices] == [COUNTS, {"1": 1, "6": 2}]


@pytest.mark.parametrize(
    "book",
    [
        xlsx({"S": [["roll"], [3], [Formula("A2+1", None)]]}),
        xlsx({"S": [["roll"], [3], [Formula("A2+1", 0)]]}, '<calcPr fullCalcOnLoad="1"/>'),
        ods({"S": [["roll"], [3], [Formula("[.A2]+1", None)]]}),
    ],
    ids=["xlsx", "a 0 in its place", "ods"],
)
def test_a_formula_that_was_never_computed_is_refused(book):
    assert "row 3, column 1 has no stored value" in kybos("fair", saved(book), code=2).stderr


def test_a_workbook_that_unpacks_too_far_is_refused():
    for book in (ods({"S": [[1, 2, 3]]}, repeats=10**9), zipped({"content.xml": " " * 10**7})):
        done = kybos("fair", saved(book), "--max-memory", "5e7", code=3)
        assert "unpacks to more than 5 MB" in done.stderr


def test_a_workbook_of_the_old_kind_is_no_text():
    file = saved(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500))
    assert "Save it as CSV, .xlsx or .ods" in kybos("fair", file, code=2).stderr


def test_a_damaged_workbook_is_refused():
    book = xlsx({"S": [[roll] for roll in ROLLS]})
    for damaged in (book[:300], book[:70] + b"0000" + book[74:], zipped({"a.txt": "1 2"})):
        assert "is damaged, or is no" in kybos("fair", saved(damaged), code=2).stderr


@pytest.mark.parametrize(
    "name, encoding",
    [("Bär", "windows-1252"), ("Кубик", "windows-1251"), ("赤いサイコロ", "cp932")],
)
def test_an_encoding_is_declared(name, encoding):
    text = f"A: 1 4\n{name}: 2 3\n"
    file = saved(text.encode(encoding))
    done = kybos("matrix", file, code=2)
    assert "line 2: this is not UTF-8" in done.stderr
    assert f"  --encoding {encoding}: '{name}: 2 3'" in done.stderr
    assert column("b", "matrix", file, "--encoding", encoding) == [name]
    marked = saved(text.encode("utf-16"))
    assert column("b", "matrix", marked, "--encoding", encoding) == [name]


def test_a_program_has_an_encoding_too():
    saved('if d6==6 then "Bär" else "Bör"'.encode("cp1252"), "p.dice")
    assert "line 1: this is not UTF-8" in kybos("dist", "@p.dice", code=2).stderr
    found = kybos("dist", "@p.dice", "--encoding", "windows-1252", "--format", "csv", "--exact")
    assert "Bär,1/6" in found.stdout.replace(",1,", ",") and "Bör" in found.stdout
    assert "no encoding that is known" in kybos("dist", "@p.dice", "--encoding", "x", code=2).stderr


def test_a_tabletop_is_split_by_speaker_on_request():
    def message(who, sides, rolls):
        die = {"class": "Die", "faces": sides, "results": [{"result": roll} for roll in rolls]}
        return {"_id": who, "speaker": {"alias": who}, "rolls": [json.dumps({"terms": [die]})]}

    store = "\n".join(map(json.dumps, [message("Ann", 6, ROLLS), message("Bo", 6, [4, 4])]))
    copied = "".join(
        f"{who}: rolling {len(rolls)}d6kh1 (+2 when flanking)\n(\n"
        + "\n+\n".join(map(str, rolls))
        + f"\n)\n= {max(rolls)}\n"
        for who, rolls in (("Ann", ROLLS), ("Bo", [4, 4]))
    )
    for text in (store, copied):
        file = saved(text)
        assert counts(file) == {"d6": COUNTS | {"4": 2}}
        assert counts(file, "--group", "speaker") == {"Ann d6": COUNTS, "Bo d6": {"4": 2}}
        assert counts(file, "--where", "speaker=Ann") == {"d6": COUNTS}


RED, BLUE = [44, 39, 36, 44, 37, 40], [36, 39, 37, 41, 44, 43]
BOTH = list(zip(range(1, 7), RED, BLUE, strict=True))


@pytest.mark.parametrize(
    "lines",
    [
        [["", "red", "blue"], *BOTH],
        [["", *range(1, 7)], ["red", *RED], ["blue", *BLUE]],
        [
            ["die", "roll"],
            *([" " if face > 1 else "red", face, red] for face, red, _ in BOTH),
            *([" " if face > 1 else "blue", face, blue] for face, _, blue in BOTH),
            ["Name: count, dtype: int64"],
        ],
    ],
    ids=["a frame", "a cross table", "a series"],
)
def test_printed_counts_of_two_dice(lines):
    file = saved("".join(" ".join(f"{cell:>4}" for cell in line) + "\n" for line in lines))
    assert [list(die.values()) for die in counts(file).values()] == [RED, BLUE]


def test_a_print_that_leaves_rows_out_is_refused():
    file = saved(
        "     roll\n0       3\n1       6\n..    ...\n99      1\n\n[100 rows x 1 columns]\n"
    )
    assert "line 4: part of the table was not printed" in kybos("fair", file, code=2).stderr


def answers(*words, text):
    """The table that the file gives, or those that the answers to its question give."""
    done = kybos(*words, "--format", "csv", input=text, code=(0, 2))
    return [table(*words, *each, input=text) for each in offers(done) or [[]]]


@pytest.mark.parametrize(
    "text",
    [
        ",n,o,p\nA,1,4,4\nB,2,3,5\nC,3,3,3\n",
        "Die 1: 1 4 4\nDie 2: 2 3 5\nDie 3: 3 3 3\n",
        "* **A:** 1, 4, 4\n* **B:** 2, 3, 5\n* **C:** 3, 3, 3\n",
        "| Die | Faces |\n|-|-|\n| *A* | 1, 4, 4 |\n| `B` | 2, 3, 5 |\n| C | 3, 3, 3 |\n",
        "A,B,C\nvalue,value,value\n1,2,3\n4,3,3\n4,5,3\n",
        "A,B,C\n9,10,9\n1,2,3\n4,3,3\n4,5,3\n",
        "A,B,C\nwood,bone,stone\n1,2,3\n4,3,3\n4,5,3\n",
        "144\n235\n333\n",
    ],
)
def test_a_set_neither_loses_nor_gains_a_face(text):
    found = [[row["win"] for row in each] for each in answers("matrix", "-", "--exact", text=text)]
    assert ["4/9", "2/3", "1/3"] in found


@pytest.mark.parametrize(
    "header, line",
    [("", "{}: {}x"), ("", "{}, {} occurrences"), ("", "{}: {} (16.7%)"), ("face,O,E", "{},{},40")],
)
def test_a_tally_may_have_more_beside_its_counts(header, line):
    text = "\n".join([header, *(line.format(*each) for each in enumerate(RED, 1))])
    found = answers("fair", "-", "--table", "faces", text=text)
    assert RED in [[int(row["observed"]) for row in each] for each in found]


@pytest.mark.parametrize("header", ["cup", "mould_id"])
def test_numbers_may_tell_dice_apart(header):
    rows = [f"{1 + i // 8},{roll}" for i, roll in enumerate(ROLLS * 2)]
    file = saved("\n".join([f"{header},roll", *rows]))
    assert ["--group", header] in offers(kybos("fair", file, code=2))
    assert counts(file, "--group", header) == {"1": COUNTS, "2": COUNTS}


@pytest.mark.parametrize(
    "line", ["Ann: rolling 1d6+5 (2) ({0})+5 = {1}", "(To GM) rolling 1d6+5\n(\n{0}\n)+5\n= {1}"]
)
def test_a_chat_gives_its_dice_and_not_its_remarks(line):
    assert counts(saved("\n".join(line.format(roll, roll + 5) for roll in ROLLS))) == {"d6": COUNTS}


def test_a_mistyped_row_is_no_comment():
    file = saved("#1,1,4,4,4\n#2,2,two,3,5\nspare,3,3,3,3\n")
    assert "line 2: 'two' is not a face" in kybos("matrix", file, code=2).stderr


def test_a_game_of_gambits_needs_no_option():
    saved('NFG 1 R "" { "A" "B" } { 2 2 }\n3 -3 0 0 0 0 1 -1', "g.nfg")
    assert column("value", "game", "g.nfg", "--exact", "--table", "summary") == ["3/4"]


@pytest.mark.parametrize(
    "late, reason",
    [
        ("6001,4,5", "beside the table"),
        ("# 6001,4", "starts with #"),
        ("Total,7", "does not add up"),
        ("17,4", "nothing says what the number in 'x' is"),
    ],
)
def test_numbers_are_accounted_for_to_the_last_line(late, reason):
    rows = "".join(f"{i},{ROLLS[i % 8]}\n" for i in range(1, 6001))
    done = kybos("fair", saved(f"x,roll\n{rows}{late}\n"), code=2)
    assert "line 6002" in done.stderr and reason in done.stderr
    expected = {face: 750 * count for face, count in COUNTS.items()}
    assert counts("file", *offers(done)[0])["file"] in (expected, expected | {"4": 1})
