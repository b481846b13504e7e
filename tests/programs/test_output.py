"""What kybos writes opens rightly where it is used, and replaces nothing of the user's."""

import csv
import json
import os
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from program import BIN, DATA, KYBOS, SANITIZED, column, kybos, table, wait_until

LOG = "roll\n" + "1\n2\n3\n4\n5\n6\n" * 30
SAMPLES = [
    "dist d2",
    "dist d(n) --set n=2..3",
    "throws d2 d2",
    "grid d2 d2",
    "same d2 d2",
    "roll d2",
    "simulate d2 --trials 99",
    "matrix rowett --trials 99",
    "reversal rowett --trials 99",
    "counter rowett --opponents 1",
    "contest rowett --trials 99",
    "orders rowett --trials 99",
    "game rowett --trials 99 --strategy uniform",
    "fair - --trials 99",
    "power --model d6 --bias 0.1",
    "relabel 2d6",
    "construct paley 3",
    "search cycle --dice 3 --faces 3",
    "census --faces 4 --max-value 4",
    "census --faces 4 --max-value 4 --trials 99",
    "random-dice multiset --faces 4 --trials 99",
    "catalog",
    "report rowett --trials 99",
]
STYLES = [("--bom",), ("--decimal-comma",), ("--bom", "--decimal-comma")]


def contents(folder="out"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def users_file(name, content):
    path = Path("out", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode())
    return path


@pytest.mark.parametrize("force", [(), ("--force",)])
def test_an_input_is_never_replaced(force):
    log = users_file("faces.csv", LOG)
    Path("link").symlink_to(log)
    os.link(log, "hard")
    for name in (log, "link", "hard", "out/../out/faces.csv"):
        assert "is an input" in kybos("fair", name, "--out", "out", *force, code=2).stderr
    with log.open() as redirected:
        kybos("fair", "-", "--out", "out", *force, code=2, input=None, stdin=redirected)
    assert contents() == {log: LOG.encode()}


@pytest.mark.parametrize(
    "line",
    [
        "matrix out/matrix.csv",
        "game efron --against out/replies.csv",
        "report out/rowett/dice.csv",
        "construct tournament out/dice.csv",
        "game --payoff out/summary.csv",
        "simulate d6 --trials 9 --save out/test.csv",
    ],
)
def test_every_command_knows_its_inputs(line):
    for name in ("matrix.csv", "replies.csv", "rowett/dice.csv"):
        users_file(name, "A: 1 4\nB: 2 3\n")
    users_file("dice.csv", "A beats B\n")
    users_file("summary.csv", "2,-3\n-3,4\n")
    Path("out/dice").symlink_to("rowett")
    before = contents()
    assert "is an input" in kybos(*line.split(), "--out", "out", "--force", code=2).stderr
    assert before.items() <= contents().items()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("index.html", "<!DOCTYPE html>\n<h1>My class</h1>"),
        ("settings.csv", "trials,seed\r\n1,2\r\n"),
        ("claims.csv", ""),
        ("rowett/dice.csv", "name,faces\r\nRed,1 4 4\r\n"),
        ("rowett/matrix.csv", "die,rolls\r\nred,5\r\n"),
        ("rowett/fit.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'),
    ],
)
@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_users_file_stops_all_writing(name, content, is_first_run):
    job = ("report", "rowett", "--trials", 100, "--out", "out")
    if not is_first_run:
        kybos(*job, "--seed", 1)
    path = users_file(name, content)
    before = contents()
    refusal = kybos(*job, "--seed", 2, code=2).stderr
    assert str(path) in refusal and "--force" in refusal and contents() == before
    kybos(*job, "--seed", 2, "--force")
    assert path.read_bytes() != before[path]


def test_every_command_can_follow_every_other_into_a_folder():
    variants = ["dist (n)d2 --set n=1", "matrix efron", "reversal efron", "contest efron"]
    variants += ["game efron", "simulate (n)d2 --set n=1 --trials 9", "roll d(n) --set n=1"]
    for style in ((), STYLES[-1]):
        for line in SAMPLES + variants:
            kybos(*line.split(), "--out", "out", *style, input=LOG, code=(0, 1))


def test_a_folder_with_no_list_needs_force_once():
    shutil.copytree(DATA / "stored/folder-1", "out")
    users_file("notes.txt", "mine")
    before = contents()
    assert "--force" in kybos("dist", "d3", "--out", "out", code=2).stderr and contents() == before
    kybos("dist", "d3", "--out", "out", "--force")
    kybos("dist", "d5", "--out", "out")
    assert "d5" in Path("out/summary.csv").read_text()
    assert Path("out/notes.txt").read_text() == "mine"


def test_a_stored_folder_with_a_list_is_replaced():
    shutil.copytree(DATA / "stored/folder-2", "out")
    kybos("same", "d3", "d5", "--out", "out")
    assert "d5" in Path("out/index.html").read_text()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text + b"d9,9\r\n",
        lambda text: text.replace(b"\r\n", b",note\r\n"),
        lambda text: text.replace(b"3.5", b"3.6"),
        lambda text: b"count,name\r\n3,mine\r\n",
    ],
)
def test_a_table_that_was_changed_is_the_users(change):
    kybos("dist", "d6", "--out", "out")
    summary = Path("out/summary.csv")
    summary.write_bytes(change(summary.read_bytes()))
    before = contents()
    assert str(summary) in kybos("dist", "d8", "--out", "out", code=2).stderr
    assert contents() == before
    kybos("roll", "d6", "--out", "out")
    assert summary.read_bytes() == before[summary]


def test_a_folder_holds_one_run():
    kybos("report", "rowett", "--trials", 99, "--out", "out")
    notes = users_file("notes.txt", "mine")
    kybos("dist", "d6", "--out", "out")
    kybos("dist", "d6", "--out", "fresh")
    names = {path.name for path in Path("fresh").iterdir()} | {notes.name}
    assert {path.name for path in Path("out").iterdir()} == names


def test_the_next_run_clears_what_a_killed_one_left():
    kybos("dist", "d6", "--out", "out")
    before = contents()
    with subprocess.Popen(
        [KYBOS, "dist", "d2000000", "--out", "out"], stdout=subprocess.DEVNULL
    ) as run:
        wait_until(lambda: len(list(Path("out").iterdir())) > len(before))
        run.kill()
    assert before.items() < contents().items()
    kybos("dist", "d6", "--out", "out")
    assert contents() == before


@pytest.mark.parametrize(
    ("job", "first", "second"),
    [
        ("simulate d6 --seed 1 --trials 2e5", "--shard 1/2", "--shard 2/2"),
        ("simulate --seed 1 --trials 99", "d6", "d8"),
        ("search players 3 --seed 1", "--faces 3", "--faces 5"),
        ("search go-first --dice 4 --faces 12", "--seed 1", "--seed 1 --fairness place"),
    ],
)
def test_saving_replaces_another_run_only_by_force(job, first, second):
    job = [*job.split(), "--save", "run.json"]
    kybos(*job, *first.split())
    before = Path("run.json").read_bytes()
    assert "--force" in kybos(*job, *second.split(), code=2).stderr
    assert Path("run.json").read_bytes() == before
    kybos(*job, *second.split(), "--force")
    assert Path("run.json").read_bytes() != before


@pytest.mark.skipif(SANITIZED, reason="billions of trials")
def test_a_study_needs_force_too():
    page = users_file("index.html", "mine")
    study = [BIN / "sim_sicherman", "out"]
    assert subprocess.run(study, capture_output=True).returncode == 2
    assert page.read_text() == "mine"
    assert subprocess.run([*study, "--force"], capture_output=True).returncode == 0


def test_replacing_keeps_permissions_and_links():
    jobs = [("dist", "d6", "--out", "out"), ("simulate", "d6", "--trials", 9, "--save", "out/run")]
    for job in jobs:
        kybos(*job)
    modes = {"counts.csv": 0o600, "index.html": 0o664, "run": 0o640, "at_least.svg": 0o444}
    for name, mode in modes.items():
        Path("out", name).chmod(mode)
    Path("kept").mkdir()
    for name in ("counts.csv", "run", "summary.csv"):
        Path("out", name).rename(f"kept/{name}")
        Path("out", name).symlink_to(f"../kept/{name}")
    Path("kept/summary.csv").unlink()
    for job in jobs:
        kybos(job[0], "d8", *job[2:], *["--force"] * (job[0] == "simulate"))
    assert {name: Path("out", name).stat().st_mode & 0o777 for name in modes} == modes
    for name in ("counts.csv", "run", "summary.csv"):
        assert Path("out", name).is_symlink() and "d8" in Path("kept", name).read_text()


def test_csv_for_a_spreadsheet():
    Path("set").write_text("v1.5: 1 2\n红色: 1 1 2 2 2 3 3 3\n")
    job = [KYBOS, "matrix", "set", "--format", "csv"]
    plain = "a,b,win,tie,loss,winner\r\nv1.5,红色,0.125,0.3125,0.5625,红色\r\n"
    assert subprocess.check_output(job) == plain.encode()
    assert subprocess.check_output([*job, "--bom"]) == plain.encode("utf-8-sig")
    assert subprocess.check_output([*job, "--decimal-comma"]).decode() == (
        "a;b;win;tie;loss;winner\r\nv1.5;红色;0,125;0,3125;0,5625;红色\r\n"
    )
    kybos("dist", "2000d2", "--out", "out", *STYLES[-1])
    with open("out/distribution.csv", encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file, delimiter=";"))
    assert first["expression"] == "2000d2" and first["probability"].startswith("8,7098")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("writer", "reader"),
    [
        ("construct cycle 3 --tolerance 0.01", "matrix -"),
        ("catalog rowett", "matrix -"),
        ("matrix oskar", "construct tournament -"),
        ("matrix efron --table matrix", "construct tournament -"),
        ("matrix efron --table matrix", "game --payoff - --table summary"),
        ("matrix d2 d4 d8 --table matrix", "game --payoff - --table summary"),
        ("roll d6 --times 200 --seed 1", "fair - --column outcome"),
        ("simulate d6 --trials 1000 --seed 1 --table counts", "fair - --column observed"),
    ],
)
def test_kybos_reads_either_kind_of_csv_back(writer, reader, style):
    plain, styled = (kybos(*writer.split(), "--format", "csv", *how).stdout for how in ((), style))
    assert plain != styled
    assert table(*reader.split(), input=styled) == table(*reader.split(), input=plain)


def test_json_can_quote_what_a_double_would_round():
    job = ("dist", 2**53, -(2**53) - 1, "30d6", "--table", "summary", "--format", "json")
    assert json.loads(kybos(*job).stdout)["summary"][2]["total"] == 6**30
    safe, big, dice = json.loads(kybos(*job, "--quote-big-integers").stdout)["summary"]
    assert (safe["min"], big["min"], big["mean"]) == (2**53, str(-(2**53) - 1), str(-(2**53) - 1))
    assert (dice["total"], dice["variance"], dice["max"]) == (str(6**30), 87.5, 180)


def terminal_width(text):
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) == "Mn" for c in text)


def test_names_in_any_script_line_up():
    names = ["红色", "파랑", "Ｇ", "🎲", "Blå", "Bla\u030a2", "สีแดงเข้ม", "plain"]
    Path("set").write_text("".join(f"{name}: {i} 9\n" for i, name in enumerate(names)))
    assert column("die", "contest", "set") == names
    for locale in ("C", "C.UTF-8"):
        text = kybos("contest", "set", "--table", "players", env={"LC_ALL": locale}).stdout
        assert len({terminal_width(line) for line in text.splitlines()}) == 1
