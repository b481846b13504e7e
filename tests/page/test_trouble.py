"""Bad input, limits and Cancel; the keyboard and a phone."""

import pytest
from playwright.sync_api import expect
from tool import link


@pytest.mark.parametrize(
    ("text", "marked"),
    [("2d6 + ?", "?"), ("# ünï 🎲\na = d6\na + oops", "oops"), ("d6 / (d2 - 1)", "/")],
)
def test_an_error_is_marked_in_place(tool, text, marked):
    tool.open().shows("4d6kh3")
    tool.field("Expression").fill(text)
    tool.reaches("failed")
    expect(tool.page.locator("mark")).to_have_text(marked)
    expect(tool.answer.locator(".body")).to_have_attribute("inert", "")
    tool.field("Expression").fill("d8")
    tool.shows("8-sided")
    expect(tool.page.locator("mark")).to_have_count(0)


def test_a_bad_line_of_a_set_is_marked(tool):
    tool.open(link("compare")).field("Set").fill("A: 1 2\nB: 3 ?\nC: 5 6")
    tool.fails_with("line 2")
    expect(tool.page.locator("mark")).to_have_text("B: 3 ?")


def test_a_limit_names_its_field_and_keeps_the_input(tool):
    tool.open().field("Expression").fill("100000d1000")
    tool.fails_with("“Max ")
    expect(tool.field("Expression")).to_have_value("100000d1000")


def test_running_out_of_memory_keeps_the_input(tool):
    arguments = {"times": "5e8", "max_rows": "1e9", "max_memory": "1e12"}
    tool.open(link("command/roll", rolls="d6", **arguments)).button("Work it out").click()
    tool.fails_with("more memory than the browser gives")
    tool.field("Times").fill("3")
    tool.button("Run").click()
    tool.reaches("answered")


def test_nesting_works_up_to_its_limit(tool):
    tool.open(link("roll", rolls="(1+" * 95 + "d2" + ")" * 95)).shows("97")
    tool.field("Expression").fill("(" * 5000 + "1" + ")" * 5000)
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
    tool.field("Expression").fill("d10")
    tool.shows("10-sided")


def test_a_job_needs_only_the_keyboard(tool):
    def tab_to(control):
        for _ in range(60):
            tool.page.keyboard.press("Tab")
            if control.evaluate("(control) => control.matches(':focus')"):
                return
        pytest.fail("The keyboard does not reach it")

    tool.open().shows("4d6kh3")
    tab_to(tool.field("Expression"))
    tool.page.keyboard.press("Control+a")
    tool.page.keyboard.type("3d4")
    tab_to(tool.button("Roll"))
    tool.page.keyboard.press("Enter")
    tool.shows("rolls of 3d4")
    tab_to(tool.button("counts.csv"))
    assert tool.downloaded(lambda: tool.page.keyboard.press("Enter")).startswith(b"expression,")


@pytest.mark.parametrize(
    "fragment",
    [
        link("roll", rolls="3d6!", seed="1", trials="1e4"),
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
