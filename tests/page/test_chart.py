"""The large chart and its table."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from tool import BROWSER, link


def figures(tool):
    return tool.page.locator(".figures tr").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )


def test_the_table_follows_the_reading_and_the_legend_and_turns(tool):
    tool.open(link("roll", rolls=["d2", "2 * d2", "3"])).reaches("answered")
    assert tool.page.locator(".plot").bounding_box()["width"] > 600
    assert figures(tool)[1:3] == [["1", "50.00%", "", ""], ["2", "50.00%", "50.00%", ""]]
    tool.button("At least").click()
    assert figures(tool)[3] == ["3", "0%", "50.00%", "100%"]
    tool.button("At most").click()
    assert figures(tool)[1] == ["1", "50.00%", "0%", "0%"]
    assert figures(tool)[3] == ["3", "100%", "50.00%", "100%"]
    tool.button("d2").click()
    tool.button("Transpose").click()
    assert figures(tool) == [
        ["at most", "2", "3", "4"],
        ["2 * d2", "50.00%", "50.00%", "100%"],
        ["3", "0%", "100%", "100%"],
    ]
    expect(tool.page.locator(".plot .line")).to_have_count(2)


def test_hovering_and_the_keyboard_give_the_values(tool):
    tool.open(link("roll", rolls="2d6")).page.locator(".plot").hover()
    readout = tool.page.locator(".readout")
    expect(readout).to_have_text("Exactly 7 1/6 = 16.67%")
    tool.button("At least").click()
    tool.tab_to(tool.page.locator(".plot"))
    for key in ("End", "ArrowLeft"):
        tool.page.keyboard.press(key)
    expect(readout).to_have_text("At least 11 1/12 = 8.33%")


@pytest.mark.skipif(BROWSER != "chromium", reason="Playwright has no touches for this Firefox")
def test_a_touch_gives_the_values(new_tool):
    tool = new_tool(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    tool.open(link("roll", rolls="d3")).page.locator(".plot").tap()
    expect(tool.page.locator(".readout")).to_have_text("Exactly 2 1/3 = 33.33%")


def test_at_least_holds_for_any_number_of_results(tool):
    tool.open(link("roll", rolls="loop N over {1..150} { output dN }")).reaches("answered")
    tool.button("At least").click()
    expect(tool.page.locator(".plot .line")).to_have_count(150)
    assert figures(tool)[4][-1] == "98.00%"  # 147 of the 150 faces


@pytest.mark.parametrize("reading", ["Exactly", "At least", "At most"])
def test_no_line_slopes_across_outcomes_that_cannot_occur(tool, reading):
    rolls = [f"d{{1, 2:2, 10:3, 20:{weight}, 21}}" for weight in range(4, 9)]
    tool.open(link("roll", rolls=rolls)).button(reading).click()
    path = tool.page.locator(".plot .line").first.get_attribute("d")
    slopes = []
    x = 0.0
    for verb, number in re.findall(r"([MLH])([\d.]+)", path):
        if verb == "L":
            slopes.append((x, float(number)))
        x = float(number)
    # From 1 to 2, and from 20 to 21.
    first, second = slopes
    widths = [end - start for start, end in pairwise([*first, *second])]
    assert [round(width / widths[0]) for width in widths] == [1, 18, 1]


def test_the_chance_past_a_tail_is_not_given_as_0(tool):
    tool.open(link("roll", rolls=["d2!", "d4", "200"])).button("At least").click()
    outcome, exploding, plain, _ = figures(tool)[-1]
    assert (outcome, exploding[0], plain) == ("200", "<", "0%")


def test_names_stay_text(tool):
    name = "<img src=x onerror=alert(1)>"
    tool.open(link("roll", rolls=f'vary n in 1..3; show "{name}": d(n + 1); show "b": d6'))
    for answer in (tool.answer, tool.at_sliders):
        answer.locator(".plot").hover()
        expect(answer.locator(".readout")).to_contain_text(name)
        expect(answer.locator(".legend")).to_contain_text(name)
    expect(tool.page.locator("img")).to_have_count(0)


def test_no_label_of_an_axis_is_cut_off(new_tool):
    tool = new_tool(viewport={"width": 390, "height": 800}).open(link("roll", rolls="d10000"))
    expect(tool.page.locator(".plot text", has_text="10000")).to_be_attached()
    assert tool.page.locator(".plot > svg").evaluate(
        """(svg) => [...svg.querySelectorAll("text")].map((text) => text.getBBox())
            .every(({x, width}) => x >= 0 && x + width <= svg.clientWidth)"""
    )
