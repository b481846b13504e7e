"""Each of the page's jobs, from the start to a download."""

import subprocess
import xml.etree.ElementTree as ElementTree
from functools import partial

import pytest
from playwright.sync_api import expect
from program import BIN, ROOT, rows
from tool import PAGE, link

ROWETT = "Red: 3 3 3 3 3 6\nGreen: 2 2 2 5 5 5\nBlue: 1 4 4 4 4 4"
KEEP_OR_ROLL = """r = d6;
for again in 1..2 { choose move in ["keep", "roll"]; if move == "keep" { break } r = d6 }
maximize r"""


def table(tool, name, answer=None):
    return rows(tool.download(name, answer).decode())


def retype(field, text):
    """In Firefox, Playwright's fill() adds to a number instead of replacing it."""
    field.press("Control+a")
    field.press_sequentially(text)
    field.press("Enter")


def test_the_page_is_small_and_opens_on_an_answer(tool):
    assert PAGE.stat().st_size < 3.8e6
    tool.open().shows("keeping the highest 3")
    expect(tool.answer.locator(".plot > svg")).to_be_in_viewport()


def test_roll_answers_as_one_types(tool):
    tool.open().write("2d6")
    tool.shows("2 dice with 6 sides")
    assert tool.command_line() == "kybos dist 2d6"

    tool.button("Add another").first.click()
    tool.page.keyboard.type("d12")
    tool.shows("12-sided")
    assert tool.command_line() == "kybos dist 2d6 d12"
    assert float(table(tool, "distribution.csv")[5]["probability"]) == pytest.approx(1 / 6)
    assert ElementTree.fromstring(tool.download("distribution.svg")).tag.endswith("svg")


def test_an_anydice_program_is_answered_but_not_rolled(tool):
    tool.open().button("From AnyDice").click()
    tool.shows("was read as an AnyDice program")
    expect(tool.answer.locator(".legend")).to_contain_text("best 3 of 5")
    tool.write(
        '\\ maximize \\ function: maximize D { result: D } output [explode d6] named "<b>wild"'
    )
    tool.shows("0.463% of the rolls for '<b>wild'")
    assert table(tool, "summary.csv")[0]["max"] == "18"
    tool.button("Roll").click()
    tool.fails_with("has no dice to roll")


def test_a_text_with_a_goal_gets_its_strategy(tool):
    tool.open().shows("4d6kh3")
    expect(tool.field("Play")).to_be_hidden()
    tool.write(KEEP_OR_ROLL)
    tool.shows("14/3")
    tool.shows('"keep" when r is 5 or more')
    assert tool.command_line().startswith("kybos solve")
    tool.field("Play").select_option("random")
    tool.shows("With random play, the mean of the goal is 7/2")


def test_the_counts_settle_and_the_command_line_repeats_them(tool):
    tool.open().shows("4d6kh3")
    tool.answer.locator(".report").evaluate(
        """(report) => {
            window.charts = [];
            const note = () => charts.push(report.shadowRoot.querySelector("svg").textContent);
            new MutationObserver(note).observe(report.shadowRoot, {childList: true, subtree: true});
        }"""
    )
    tool.field("Seed").fill("1")
    tool.button("Roll").click()
    tool.shows("consistent with its exact distribution")
    expect(tool.answer.locator("figure > svg").first).to_contain_text("1,000,000 rolls")
    assert "10 rolls" in tool.page.evaluate("charts")[0]
    tool.agrees_with_program_on("counts")


def test_every_example_of_the_galleries_is_answered(tool):
    games = 0
    for place in ("Roll", "Best play"):
        tool.open().go(place)
        menu = tool.field("Whole games")
        runs = [example.click for example in tool.page.locator(".gallery button").all()]
        titles = menu.locator("option").all_text_contents()[1:]
        games += len(titles)
        for run in runs + [partial(menu.select_option, title) for title in titles]:
            tool.write("").reaches("empty")
            run()
            tool.reaches("answered")
    assert games == len(list((ROOT / "examples").glob("*.dice"))) - 1  # The whole of Yahtzee


def test_back_brings_back_what_an_example_replaced(tool):
    tool.open().write("7d7").shows("7 sides")
    tool.field("Whole games").select_option("Pig")
    tool.shows("Pig")
    tool.page.go_back()
    tool.holds("7d7")


def test_compare_typed_dice(tool):
    tool.open().go("Compare dice")
    tool.shows("A > B > C > D > A")
    tool.field("Set").fill(ROWETT)
    tool.shows("Red > Green > Blue > Red")
    _, strategy, more_dice, more_rounds = tool.page.locator(".answer").all()
    tool.shows("The value of the game is 0", strategy)
    tool.shows("reverses with 2 dice", more_dice)
    tool.shows("10 rounds", more_rounds)
    # Red wins with its 6, or with a 3 against a 2: 1/6 + 5/6 * 1/2.
    assert float(table(tool, "pairs.csv")[0]["win"]) == pytest.approx(7 / 12)
    assert tool.download("Download dice.txt").decode() == ROWETT


def test_a_look_at_a_published_set_keeps_ones_own(tool):
    tool.open(link("compare")).field("Set").fill(ROWETT)
    tool.field("Published set").select_option("grime")
    tool.shows("grime: 5 dice")
    tool.field("Published set").select_option("")
    expect(tool.field("Set")).to_have_value(ROWETT)

    tool.shows("Red > Green")
    tool.field("Published set").select_option("grime")
    tool.field("Set").fill("X: 1\nY: 2")
    tool.shows("dice: 2 dice")
    tool.page.go_back()
    expect(tool.field("Set")).to_have_value(ROWETT)


def test_a_pasted_log(tool):
    tool.open().go("Is my die fair?")
    expect(tool.page.get_by_text("Choose the number of rolls beforehand")).to_be_visible()
    tool.field("Rolls").fill("6 1 6 2 6 3 6 4 6 5 " * 10)
    tool.shows("6 is too common")
    assert [row["observed"] for row in table(tool, "faces.csv")] == ["10"] * 5 + ["50"]


def test_a_dropped_log_keeps_its_encoding(tool):
    content = ("Grün,Other\r\n" + "1,4\r\n3,3\r\n2,2\r\n4,1\r\n" * 30).encode("utf-16")
    tool.open(link("fair")).field("Rolls").evaluate(
        """(box, bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "log.csv"));
            const drop = new DragEvent("drop", {bubbles: true});
            box.dispatchEvent(Object.defineProperty(drop, "dataTransfer", {value: dataTransfer}));
        }""",
        list(content),
    )
    tool.shows("Grün: consistent with d4")
    tool.page.reload()
    tool.shows("Grün: consistent with d4")


def test_taps_survive_a_reload_and_are_tested_at_the_planned_number(tool):
    tool.open(link("fair")).go("Tap in the rolls")
    retype(tool.field("Rolls planned"), "12")
    for face in "1234561":
        tool.button(face).click()
    tool.button("Undo").click()
    tool.page.reload()
    expect(tool.page.get_by_text("6 of 12 rolls")).to_be_visible()
    tool.reaches("empty")
    tool.button("Test them now").click()
    expect(tool.page.get_by_text("You planned 12 rolls and have 6")).to_be_visible()

    tool.button("6").click()
    tool.page.keyboard.type("54321")
    tool.shows("consistent with d6")
    expect(tool.page.get_by_text("You planned")).to_be_hidden()
    assert tool.download("Download die.txt").split() == [bytes([c]) for c in b"123456654321"]


def test_each_die_keeps_its_own_taps(tool):
    tool.open(link("tap")).button("5").click()
    for sides, text in [("20", "0 of 400 rolls"), ("6", "1 of 120 rolls")]:
        retype(tool.field("Sides"), sides)
        expect(tool.page.get_by_text(text)).to_be_visible()


def test_a_report_has_pages_to_follow(tool):
    tool.open(link("command/report", trials="1e4"))
    tool.page.locator(".answer:not([data-state=working])").wait_for()
    tool.button("Run").click()
    tool.reaches("answered")
    tool.answer.get_by_role("button", name="Efron").first.click()
    expect(tool.answer.locator("h1")).to_contain_text("Efron")
    assert tool.download(".csv").count(b"\n") > 1


def test_a_command_line_survives_a_shell(tool, tmp_path):
    program = "# it's $(touch x) `touch y` \x1b[201~ \u202e\nshow \"a'b\": -d2"
    tool.open(link("roll", rolls=[program, "--d2"]))
    tool.reaches("answered")
    line = tool.command_line()
    assert "\x1b" not in line and "\u202e" not in line
    shell = ["bash", "-c", "kybos() { printf '%s\\0' \"$@\"; }; " + line]
    words = subprocess.check_output(shell, cwd=tmp_path, encoding="utf-8").split("\0")
    assert words == ["dist", "--", program, "--d2", ""]
    assert subprocess.run([BIN / "kybos", *words[:-1]], capture_output=True).returncode == 0
