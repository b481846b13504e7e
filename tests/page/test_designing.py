"""A designer's jobs, from an empty editor, at a desk and on a phone."""

import pytest
from playwright.sync_api import expect
from tool import link

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 800}
BUILDS = """def attack(bonus, damage) { if d20 + bonus >= ac then damage else 0 }
show "Greatsword, with the feat": attack(2, 2d6 + 13);
show "Greatsword, with no feat": attack(7, 2d6 + 3);
show "Two swords": attack(7, d6 + 3) + attack(7, d6 + 3)"""
TURN = """total = 0;
while 1 { r = d6; if r == 1 { total = 0; break } total = total + r;
choose move in ["hold", "roll"]; if move == "hold" { break } }
maximize total"""


@pytest.fixture(params=[DESK, PHONE], ids=["desk", "phone"])
def designer(request, new_tool):
    return new_tool(viewport=request.param).open()


def heading(tool):
    return tool.page.locator(".held > h2")


def test_three_builds_against_armour(designer):
    designer.write(BUILDS).button("Make ac a slider").click()
    designer.page.keyboard.type("12..20:2")
    # At 16 they hit 7, 12 and 12 times in 20, for 20, 10 and twice 6.5.
    expect(designer.answer.locator(".current")).to_have_text(["16", "7", "6", "7.8"])
    expect(designer.answer.locator("thead th").nth(2)).to_have_text("Greatsword, with no feat")
    designer.field("ac").press("ArrowRight")
    expect(heading(designer)).to_have_text("With ac = 18")
    expect(designer.answer.locator(".current")).to_have_text(["18", "5", "5", "6.5"])
    misses = designer.at_sliders.locator(".figures tbody tr").first.locator("td")
    expect(misses).to_have_text(["75.00%", "50.00%", "25.00%"])
    designer.field("All values of ac").check()
    expect(designer.at_sliders.locator(".legend [aria-pressed]")).to_have_count(15)


def test_a_mechanic_tuned_to_a_target(designer):
    designer.write("(dice)d10cs>=8 >= 2").button("Make dice a slider").click()
    designer.shows("The chance of")
    if not designer.field("Mean").is_visible():
        designer.page.get_by_text("Tune to a target").click()
    designer.field("Mean").fill("65%")
    designer.shows("dice=7, with 67.06%")  # 1 - 0.7^7 - 7 * 0.3 * 0.7^6
    expect(heading(designer)).to_have_text("With dice = 7")
    designer.answer.get_by_role("cell", name="57.98%").click()
    expect(heading(designer)).to_have_text("With dice = 6")
    designer.answer.get_by_text("Downloads, and the command line").click()
    designer.agrees_with_program_on("ranking")


def test_a_game_with_a_decision(designer):
    designer.go("Best play")
    designer.shows("How much skill matters")
    expect(designer.answer.locator("#The_strategy figure > svg")).to_be_visible()
    designer.write(TURN).shows("8.14179")
    designer.field("Situation").fill("total=18")
    # One more roll gives 5/6 of 18 + 4.
    options = designer.page.locator(".situation tbody tr")
    expect(options).to_have_text(['"roll"18.3330100%', '"hold"180.33333'])
    designer.shows("8.14179")
    designer.field("Situation").fill("total=x")
    expect(designer.page.locator(".situation .failure")).to_contain_text("“Situation”")


def test_a_slider_picks_one_game_of_a_sweep(tool):
    game = "r = d(n); choose again in 0..1; if again { r = d(n) } maximize r"
    tool.open(link("play", rolls=game, set="n=2..6:2", at="r=1"))
    expect(tool.answer.locator("tbody td")).to_have_text(["1.75", "3", "4.25"])
    tool.field("n").press("End")
    tool.shows("17/4", tool.at_sliders)
    expect(tool.page.locator(".situation tbody td").first).to_have_text("3.5")


def test_an_anydice_variable_becomes_a_slider(tool):
    tool.open().write("output Nd6").button("Make N a slider").click()
    expect(tool.field("Sweep")).to_have_value("N=1..10")
    tool.shows("17.5", tool.at_sliders)


def test_a_roll_to_match_is_drawn_beside_the_nearest(tool):
    tool.open(link("roll", rolls="(n)d(s)", set=["n=1..4", "s=4..12:2"], like="d10 + d10"))
    tool.shows("With n=2, s=10, it rolls exactly like")
    expect(heading(tool)).to_have_text("With n = 2, s = 10")
    expect(tool.at_sliders.locator(".legend button")).to_have_text(["(n)d(s)", "d10 + d10"])


def test_a_shared_link_keeps_the_view_and_shows_its_answer_first(new_tool):
    sender = new_tool().open().write("vary ac in 12..20;\n" + BUILDS + "\n" * 12)
    sender.field("ac").press("Home")
    sender.button("At least").click()
    sender.page.wait_for_function("() => location.hash.includes('chart=')")
    receiver = new_tool(viewport=PHONE).open(sender.fragment())
    expect(receiver.answer.locator("table")).to_be_in_viewport(ratio=0.9)
    expect(receiver.answer.locator(".plot")).to_be_in_viewport()
    expect(heading(receiver)).to_have_text("With ac = 12")
    expect(receiver.button("At least")).to_have_attribute("aria-pressed", "true")
    receiver.button("↓ The program").click()
    expect(receiver.page.locator(".CodeMirror")).to_be_in_viewport()


def test_the_answer_ends_where_a_dragged_slider_does(tool):
    tool.open(link("roll", rolls="(n)d6", set="n=1..60")).reaches("answered")
    for _ in range(25):
        tool.field("n").press("ArrowRight")
    tool.shows("55 dice with 6 sides", tool.at_sliders)


def test_a_target_that_is_left_over_does_not_block_a_plain_roll(tool):
    tool.open().button("Tune a pool to 65%").click()
    tool.shows("Nearest")
    tool.write("4d10").shows("4 dice with 10 sides")
