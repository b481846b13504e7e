"""Pages in a real browser, at a phone's width."""

import json
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import kybos
import pytest

HOSTILE = "<img src=x onerror=alert(1)>"
REPORTS = {
    "report": lambda: kybos.reports.report("grime", trials=1e5, seed=1),
    "names": lambda: kybos.reports.report(
        {HOSTILE: [1, 5], "</svg>&\"'": "d6"}, trials=1e4, seed=1
    ),
    "dist": lambda: kybos.reports.dist(["3d6!", "4d6kh3"]),
    "fair": lambda: kybos.reports.fair(kybos.typed_counts("37,19,16,19,28,61")),
}
# It runs in a page of its own, since the report allows no scripts.
PROBE = """<iframe src="index.html" width="360" height="700"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document;
  const clipped = [...page.querySelectorAll("svg text")].filter(text => {
    const inner = text.getBoundingClientRect();
    const outer = text.ownerSVGElement.getBoundingClientRect();
    return inner.width > 0 && (inner.left < outer.left - 1 || inner.right > outer.right + 1 ||
                               inner.bottom > outer.bottom + 1);
  });
  document.querySelector("pre").textContent = JSON.stringify({
    charts: page.querySelectorAll("svg").length,
    foreign: page.querySelectorAll("img, script, link").length,
    sideways: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    clipped: clipped.length,
    links: [...page.links].map(link => link.getAttribute("href")),
  });
};
</script>"""


@pytest.mark.parametrize("name", REPORTS)
def test_a_page_fits_a_phone_and_needs_nothing_else(name, tmp_path):
    folder = tmp_path / "out"
    REPORTS[name]().write(folder)
    (folder / "probe.html").write_text(PROBE)
    browser = ["chromium", "--headless", "--no-sandbox", "--allow-file-access-from-files"]
    browser += ["--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.run(
        [*browser, "--dump-dom", (folder / "probe.html").as_uri()],
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    ).stdout
    seen = json.loads(re.search(r"<pre>(.*?)</pre>", dom)[1])
    charts = list(folder.rglob("*.svg"))
    assert seen["charts"] == len(charts) > 0
    assert (seen["foreign"], seen["sideways"], seen["clipped"]) == (0, False, 0)
    files = {str(path.relative_to(folder)) for path in [*charts, *folder.rglob("*.csv")]}
    assert {link for link in seen["links"] if not link.startswith("#")} == files
    for chart in charts:
        assert ElementTree.parse(chart).getroot().tag.endswith("svg")
