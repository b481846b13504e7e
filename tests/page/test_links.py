"""Links share a result, keep working, and can do no harm."""

import csv

import pytest
from playwright.sync_api import expect
from program import DATA
from tool import link

STORED = [
    tuple(row.values())
    for file in sorted(DATA.glob("stored/links-*.tsv"))
    for row in csv.DictReader(file.read_text().splitlines(), delimiter="\t")
]
HOSTILE = ["<img src=x onerror=alert(1)>", "</svg></main><script>alert(2)</script>", "=1+'&amp;'"]


@pytest.mark.parametrize(("fragment", "command_line"), STORED)
def test_stored_links_still_open(tool, fragment, command_line):
    tool.open(fragment).reaches("answered")
    assert tool.command_line(tool.at_sliders if "slider=" in fragment else None) == command_line


def test_stored_taps_of_version_1_still_open(tool):
    tool.open().page.evaluate(
        """() => {
            localStorage.setItem("kybos-taps-v1-sides", "4");
            localStorage.setItem("kybos-taps-v1-d4", '{"planned":9,"rolls":[4,1,3]}');
        }"""
    )
    tool.open(link("tap"))
    expect(tool.page.get_by_text("3 of 9 rolls. Latest: 4 1 3")).to_be_visible()


def test_a_link_shares_the_rolls(new_tool):
    sender = new_tool().open()
    sender.write('show "ü & #": 3d6 + d4')
    sender.button("Roll").click()
    sender.shows("1,000,000 rolls")
    receiver = new_tool().open(sender.fragment())
    receiver.shows("1,000,000 rolls")
    assert receiver.download("counts.csv") == sender.download("counts.csv")
    receiver.button("Roll").click()
    assert receiver.fragment() != sender.fragment()


def test_a_link_to_taps_leaves_the_receivers_own(new_tool):
    sender, receiver = new_tool().open(link("tap")), new_tool().open(link("tap"))
    for face in "112":
        sender.button(face).click()
    sender.button("Test them now").click()
    sender.reaches("answered")
    receiver.button("6").click()
    receiver.open(sender.fragment()).reaches("answered")
    assert receiver.download("faces.csv") == sender.download("faces.csv")
    receiver.go("Tap in the rolls")
    expect(receiver.page.get_by_text("1 of 120 rolls. Latest: 6")).to_be_visible()


@pytest.mark.parametrize(
    "fragment",
    [
        link("roll", rolls="d6", trials="1e12", seed="1"),
        link("roll", rolls="3000d100kh1500", max_work="1e30", max_memory="1e30"),
        link("compare", set="efron", rounds="2000000", max_work="1e30"),
        link("command/search-players", players="6", faces="5", time="1000"),
    ],
)
def test_a_link_starts_no_long_job(tool, fragment):
    tool.open(fragment)
    expect(tool.button("Work it out")).to_be_visible(timeout=10_000)
    expect(tool.page.locator("[data-state=working]")).to_have_count(0)


@pytest.mark.parametrize(
    ("fragment", "notice"),
    [
        ("#v3/roll?rolls=d6", "needs a newer kybos"),
        ("#top", "not a link that kybos made"),
        ("#v1/command/__proto__", "which this page does not have"),
        ("#v1/roll?rolls=d6&constructor=1", "“constructor”, which this page does not know"),
        ("#v1/roll?rolls=d6&depth=1&depth=2", "“depth” twice"),
        ("#v1/fair?file=a&@a=*", "damaged"),
        ("#v1/roll?" + "rolls=1&" * 201, "limit of 200"),
    ],
)
def test_a_bad_link_says_why(tool, fragment, notice):
    tool.open(fragment)
    expect(tool.page.get_by_role("alert")).to_contain_text(notice)
    tool.shows("4d6kh3")


def test_a_file_too_large_for_a_link_is_said_to_be(tool):
    tool.open(link("fair")).field("Rolls").fill("1 2 3 4 5 6 " * 3000)
    tool.reaches("answered")
    expect(tool.page.get_by_role("alert")).to_contain_text("too large for a link")
    tool.open(tool.fragment())
    expect(tool.page.get_by_text("not in the link")).to_be_visible()


def test_hostile_names_stay_text(tool):
    faces = ["2,4,9", "1,6,8", "3,5,7"]
    content = "".join(f'"{name}",{row}\n' for name, row in zip(HOSTILE, faces, strict=True))
    file = "<b>x.csv"
    tool.open(link("compare", set=file, files={file: content.encode()}))
    for answer in tool.page.locator(".answer").all():
        tool.shows(HOSTILE[0], answer)
    expect(tool.page.locator("main").locator("img, script, b")).to_have_count(0)
    assert b"'=1+" in tool.download("pairs.csv")
    assert b"<img" not in tool.download("SVG file")


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_stays_text_in_errors(tool, text):
    tool.open(link("roll", rolls=text)).fails_with(text[:10])
    tool.open(link(text))
    expect(tool.page.get_by_role("alert")).not_to_be_empty()
    expect(tool.page.locator("img")).to_have_count(0)
