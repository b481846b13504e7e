"""The editor, its files and its reference."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from program import BIN, ROOT
from tool import link

PAGES = [
    (ROOT / f"docs/{name}.md").read_text()
    for name in ("notation", "programs", "decisions", "anydice")
]


def styled(tool, style):
    return tool.page.locator(f".CodeMirror .cm-{style}")


def open_file(tool, content, name="my game.dice"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    tool.page.locator(".program input[type=file]").set_input_files(file)


def test_each_language_has_its_colours(tool):
    tool.open().write('# 2d4\nif count(3d6, 6) > 0 then "if" else 1')
    expect(styled(tool, "keyword")).to_have_text(["if", "then", "else"])
    expect(styled(tool, "dice")).to_have_text(["3d6"])
    expect(styled(tool, "builtin")).to_have_text(["count"])
    expect(tool.page.locator(".CodeMirror-code .CodeMirror-linenumber")).to_have_text(["1", "2"])
    tool.write('\\ if\n2d4 \\ output #{1} + [highest 1 of 2d8] named "x"')
    expect(styled(tool, "keyword")).to_have_text(["output", "named"])
    expect(styled(tool, "dice")).to_have_text(["2d8"])


def test_every_function_of_the_manual_is_coloured(tool):
    summary = PAGES[1].split("## The language on one page")[1]
    functions = sorted(set(re.findall(r"`([a-z]+)\(", summary)) - {"attack"})
    tool.open().write(" ".join(f"{name}()" for name in functions))
    expect(styled(tool, "builtin")).to_have_text(functions)


def test_typing_indents_and_matches_brackets_and_completes_only_on_request(tool):
    tool.open().write("")
    tool.page.keyboard.type("total = 0; totals = 1;\nwhile d2 > 1 {\ntotal = total\n}")
    tool.holds("total = 0; totals = 1;\nwhile d2 > 1 {\n  total = total\n}")
    expect(tool.page.locator(".CodeMirror-matchingbracket")).to_have_text(["{", "}"])
    tool.write("")
    tool.page.keyboard.type("stra")
    expect(tool.page.locator(".CodeMirror-hint")).to_have_text(["straight(p)"])
    tool.page.keyboard.press("Tab")
    tool.holds("straight(")


def test_the_pane_is_widened_and_stays_so(tool):
    def width():
        return tool.page.locator(".CodeMirror").bounding_box()["width"]

    handle = tool.open().field("Width of the editor")
    usual = width()
    handle.press("ArrowRight")
    assert width() > usual + 50
    handle.hover(position={"x": 10, "y": 100})
    tool.page.mouse.down()
    tool.page.mouse.move(900, 300)
    tool.page.mouse.up()
    assert tool.open() and 850 < width() < 900


def test_work_survives_a_reload_and_a_look_at_a_link(tool):
    tool.open().write("9d9")
    tool.page.reload()
    tool.holds("9d9")
    tool.shows("9 sides")
    tool.open(link("roll", rolls="d7")).shows("7-sided")
    tool.button("Tune a pool to 65%").click()
    tool.field("Mean").fill("50%")
    tool.shows("the chance is exactly 50%")
    tool.open().holds("9d9")


def test_a_stored_draft_of_version_1_opens(tool):
    draft = (ROOT / "tests/data/stored/draft-1.json").read_text()
    tool.open().page.evaluate("(text) => localStorage.setItem('kybos-draft-v1-roll', text)", draft)
    tool.open().holds("(n)d6")
    expect(tool.page.locator(".held > h2")).to_have_text("With n = 4")
    later = draft.replace("&slider", "&unheard_of=1&slider")
    tool.page.evaluate("(text) => localStorage.setItem('kybos-draft-v1-roll', text)", later)
    tool.open().holds("(n)d6")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_and_saves(tool, encoding):
    open_file(tool.open(), '# Bär\r\nshow "Würfel": 2d4\r\n'.encode(encoding))
    tool.shows("Würfel")
    assert tool.downloaded(tool.button("Save").click).decode() == '# Bär\nshow "Würfel": 2d4\n'


@pytest.mark.parametrize(
    ("content", "reason"),
    [("# Bär\nd6".encode("cp1252"), "not text in UTF-8"), (b"1" * 1_000_001, "limit of 1 MB")],
    ids=["encoding", "size"],
)
def test_a_file_that_is_refused_leaves_the_work(tool, content, reason):
    open_file(tool.open(), content)
    expect(tool.page.locator(".file-name").first).to_contain_text(reason)
    tool.holds("4d6kh3")


@pytest.fixture
def manual(tool):
    tool.open().page.get_by_text("Language reference").click()
    tool.page.locator(".manual .example").first.wait_for()
    return tool.page.locator(".manual")


def test_the_reference_has_every_section_and_leads_only_to_them(tool, manual):
    titles = [title for page in PAGES for title in re.findall(r"^#+ (.*)", page, re.M)]
    assert manual.locator("[data-id]").all_text_contents() == titles
    places = manual.locator("[data-id]").evaluate_all("(all) => all.map((x) => x.dataset.id)")
    targets = manual.locator("[data-to]").evaluate_all("(all) => all.map((x) => x.dataset.to)")
    assert targets and set(targets) <= set(places)


def test_every_example_in_a_table_runs(tool, manual):
    examples = manual.locator(".with-examples td:last-child")
    assert examples.count() > 50
    assert manual.locator(".with-examples td:last-child > .example").count() == examples.count()
    for text in examples.all_text_contents():
        assert subprocess.run([BIN / "kybos", "dist", text], capture_output=True).returncode == 0, (
            text
        )
    manual.get_by_role("button", name="nth(3d20, 2)").first.click()
    tool.holds("nth(3d20, 2)")
    tool.shows("nth(3d20, 2)")


def test_every_command_of_the_manual_runs(tool, manual):
    commands = [line for page in PAGES for line in re.findall(r"^\$ kybos .*", page, re.M)]
    runs = manual.locator("div > .run")
    assert runs.count() == len(commands)
    for place, command in enumerate(commands):
        tool.button("Drop the lowest").click()
        tool.write("").reaches("empty")
        leads_away = runs.nth(place).get_attribute("href")
        runs.nth(place).click()
        if leads_away:
            tool.button("Run").click()
        tool.reaches("failed" if command.endswith("|| true") else "answered")
        if leads_away:
            tool.go("Roll")
