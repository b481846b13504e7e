"""Pages in a real browser: on a phone, on a desk, and on paper."""

import html
import json
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import kybos
import pytest

HOSTILE = "<img src=x onerror=alert(1)>"
REPORTS = {
    "catalogue": lambda: kybos.reports.report(trials=1e4, seed=1),
    "names": lambda: kybos.reports.report(
        {HOSTILE: [2, 4, 9], "</svg>&\"'": [1, 6, 8], "W" * 60: [3, 5, 7]}, trials=1e4, seed=1
    ),
    "dist": lambda: kybos.reports.dist(["3d6!", "4d6kh3"]),
    "sweep": lambda: kybos.reports.run("dist", "(n)d6 - a", set={"n": [1, 2, 3], "a": [0, 5]}),
    "grid": lambda: kybos.reports.grid("efron.A", "d12"),
    "fair": lambda: kybos.reports.fair(kybos.typed_counts("37,19,16,19,28,61")),
}
# Paper is the printable width of A4.
MEDIA = {"phone": (360, 740), "desk": (1280, 720), "paper": (680, 960)}
# It runs in a page of its own, since a report allows no scripts.
PROBE = Path(__file__).with_name("probe.html")


def in_chromium(folder):
    """What the probe sees of each page, in each medium."""
    frames = "".join(
        f'<iframe src="{page.relative_to(folder.parent)}" name="{medium}" '
        f'width="{width}" height="{height}"></iframe>'
        for page in sorted(folder.rglob("*.html"))
        for medium, (width, height) in MEDIA.items()
    )
    probe = folder.parent / "probe.html"
    probe.write_text(PROBE.read_text() + frames)
    browser = ["chromium", "--headless", "--no-sandbox", "--allow-file-access-from-files"]
    browser += ["--disable-background-networking", "--hide-scrollbars"]
    browser += [f"--user-data-dir={folder.parent / 'profile'}"]
    dom = subprocess.run(
        [*browser, "--dump-dom", probe.as_uri()],
        capture_output=True,
        text=True,
        check=True,
        timeout=300,
    ).stdout
    return json.loads(html.unescape(re.search(r"<pre>(.*?)</pre>", dom)[1]))


@pytest.mark.parametrize("name", REPORTS)
def test_pages_fit_can_be_spoken_and_need_nothing_else(name, tmp_path):
    folder = tmp_path / "out"
    REPORTS[name]().write(folder)
    seen = in_chromium(folder)
    assert len(seen) == len(MEDIA) * len(list(folder.rglob("*.html")))
    for each in seen:
        assert each["faults"] == [], (each["page"], each["medium"])
        if name == "catalogue" and each["page"].endswith("index.html"):
            assert each["picture_on_first_screen"], (each["page"], each["medium"])
    assert any(each["picture_on_first_screen"] for each in seen)
    for chart in folder.rglob("*.svg"):
        assert ElementTree.parse(chart).getroot().tag.endswith("svg")


def test_the_probe_finds_faults(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/index.html").write_text(
        '<h3>Skipped</h3><img><a href="a"></a><table><tr><td>'
        f'{"W" * 200}</table><svg width="20"><text y="20">Too wide</text></svg>'
    )
    faults = {fault.partition(":")[0] for fault in in_chromium(tmp_path / "out")[-1]["faults"]}
    assert faults == {"foreign", "sideways", "clipped", "unspoken", "heading", "language"}
