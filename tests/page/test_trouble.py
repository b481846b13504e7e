"""Bad input, limits and Cancel; the keyboard and a phone."""

import contextlib

import pytest
from playwright.sync_api import expect
from program import DATA, rows
from tool import BROWSER, Tool, launch, link
from workbooks import ods, xlsx


@pytest.mark.parametrize(
    ("text", "marked"),
    [("2d6 + ?", "?"), ("# ünï 🎲\na = d6;\na + oops", "oops"), ("d6 / (d2 - 1)", "/")],
)
def test_an_error_is_marked_in_place(tool, text, marked):
    tool.open().shows("4d6kh3")
    tool.write(text)
    tool.reaches("failed")
    expect(tool.page.locator(".wrong")).to_have_text(marked)
    expect(tool.page.locator(".CodeMirror .complaint")).to_be_visible()
    expect(tool.answer.locator(".body")).to_have_attribute("inert", "")
    tool.write("d8")
    tool.shows("8-sided")
    expect(tool.page.locator(".wrong, .complaint")).to_have_count(0)


def test_a_bad_line_of_a_set_is_marked(tool):
    tool.open(link("compare")).field("Set").fill("A: 1 2\nB: 3 ?\nC: 5 6")
    tool.fails_with("line 2")
    expect(tool.page.locator("mark")).to_have_text("B: 3 ?")


def test_a_limit_names_its_field_and_keeps_the_input(tool):
    tool.open().write("10000000000000d1000")
    tool.fails_with("“Max ")
    tool.holds("10000000000000d1000")


@pytest.mark.skipif(BROWSER != "chromium", reason="only Chromium's memory can be capped")
@pytest.mark.parametrize(
    "arguments",
    [{"rolls": "10000d6"}, {"rolls": "d1000000000", "trials": "5e6", "seed": "1"}],
    ids=["in GMP", "in C++"],
)
def test_running_out_of_memory_keeps_the_input(playwright, arguments):
    with contextlib.closing(launch(playwright, ["--js-flags=--wasm-max-mem-pages=800"])) as browser:
        tool = Tool(browser.new_page()).open(link("roll", **arguments))
        tool.button("Work it out").click()
        tool.fails_with("more memory than the browser gives")
        tool.holds(arguments["rolls"])
        tool.write("d8")
        tool.shows("8-sided")


def test_nesting_works_up_to_its_limit(tool):
    tool.open(link("roll", rolls="(1+" * 95 + "d2" + ")" * 95)).shows("97")
    tool.write("(" * 5000 + "1" + ")" * 5000)
    tool.fails_with("“Max nesting”")


def test_cancel_ends_every_worker_and_the_page_stays_alive(tool):
    tool.open().field("Trials").fill("1e12")
    tool.button("Roll").click()
    tool.page.wait_for_function("() => document.querySelector('progress')?.value > 0")
    tool.button("Cancel").click()
    expect(tool.answer).to_contain_text("Cancelled")
    for _ in range(100):
        if len(tool.page.workers) <= 1:  # The spare
            break
        tool.page.wait_for_timeout(100)
    assert len(tool.page.workers) <= 1
    tool.write("d10")
    tool.shows("10-sided")


def test_a_job_needs_only_the_keyboard(tool):
    tool.open().shows("4d6kh3")
    tool.tab_to(tool.field("Expression"))
    tool.page.keyboard.press("Control+a")
    tool.page.keyboard.type("3d4")
    tool.tab_to(tool.button("Roll"))
    tool.page.keyboard.press("Enter")
    tool.shows("rolls of 3d4")
    tool.tab_to(tool.button("counts.csv"))
    assert tool.downloaded(lambda: tool.page.keyboard.press("Enter")).startswith(b"expression,")


@pytest.mark.parametrize(
    "fragment",
    [
        link("roll", rolls="3d6!", seed="1", trials="1e4"),
        link("roll", rolls='show "a long title, of many words": (n)d6; show "b": n', set="n=1..9"),
        link("roll", rolls="(n)d6 >= t", set=["n=1..20", "t=5..24"]),
        link("play"),
        link("compare", set="grime", depth="3"),
        link("fair", counts="9,8,7"),
        link("tap"),
        link("command"),
        link("command/power", model="d6", bias="0.1"),
    ],
)
def test_a_phone_needs_no_sideways_scrolling(new_tool, fragment):
    tool = new_tool(viewport={"width": 340, "height": 700}).open(fragment)
    expect(tool.page.locator("[data-state=working]")).to_have_count(0)
    assert tool.page.evaluate("document.documentElement.scrollWidth") <= 340


def test_two_files_of_one_name_stay_apart(tool):
    tool.open(link("command/game"))
    sets = ["A: 1 1\nB: 2 2", "X: 5 5\nY: 3 3"]
    for picker, faces in zip(tool.page.locator(".set input[type=file]").all(), sets, strict=True):
        picker.set_input_files(
            {"name": "a.txt", "mimeType": "text/plain", "buffer": faces.encode()}
        )
    expect(tool.page.get_by_text("a.txt (13 bytes)")).to_have_count(2)
    tool.button("Run").click()
    tool.shows("The value of the game is -1")
    tool.page.reload()
    tool.shows("The value of the game is -1")


def test_an_answer_says_when_the_form_has_moved_on(tool):
    changed = tool.page.get_by_text("The form has changed")
    tool.open(link("command/simulate")).field("Trials").fill("2e9")
    tool.button("Run").click()
    tool.write("d20")
    tool.shows("2,000,000,000 rolls")
    tool.download("test.csv")
    expect(changed).to_be_visible()

    tool.open(link("roll", rolls="d6", trials="1e12", seed="1")).reaches("paused")
    tool.field("Trials").fill("100")
    expect(tool.button("Work it out")).to_have_count(0)
    tool.button("Roll").click()
    tool.shows("100 rolls")
    expect(changed).to_have_count(0)


def drop(tool, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tool.page.locator("input[type=file]").first.set_input_files(file)


def test_each_answer_to_a_question_is_a_button(tool):
    tool.open(link("fair")).field("Rolls").fill("1,9\n2,14\n3,8\n4,12\n5,7\n6,10\n")
    tool.fails_with("it can be read in several ways")
    expect(tool.answer.locator("button.offer")).to_have_count(2)
    tool.answer.get_by_role("button", name="9 of face 1, 14 of face 2").click()
    tool.shows("60")
    expect(tool.field("Layout")).to_have_value("tally")
    assert "layout=tally" in tool.fragment() and "--layout tally" in tool.command_line()


@pytest.mark.parametrize(
    ("name", "encoding"), [("Bär", "windows-1252"), ("Кубик", "windows-1251"), ("赤い", "cp932")]
)
def test_an_encoding_is_a_choice(tool, name, encoding):
    drop(tool.open(link("compare")), "set.txt", f"A: 1 4\n{name}: 2 5\n".encode(encoding))
    tool.answer.get_by_role("button", name=f"Encoding: {encoding} '{name}: 2 5'").click()
    tool.shows(name)


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_is_read_by_its_sheet(tool, write):
    sheets = {name: [[name], [1], [6], [3], [3]] for name in ("amber", "slate")}
    drop(tool.open(link("fair")), "class", write(sheets))
    tool.answer.get_by_role("button", name="Sheet: slate").click()
    tool.shows("slate")


def test_a_saved_chat_is_read(tool):
    drop(tool.open(link("fair")), "chat.html", (DATA / "hard/roll20-archive.html").read_bytes())
    tool.shows("Roll20's saved chat")
    assert rows(tool.download("tests.csv").decode())[0]["statistic"] == "1.75"
