"""The web page, as its tests drive it."""

import base64
import math
import os
import re
import shlex
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect
from program import kybos, rows, wait_until

PAGE = Path(__file__).resolve().parents[2] / "build/web/kybos.html"
BROWSER = os.environ.get("KYBOS_BROWSER", "chromium")
DOWNLOADS = tempfile.TemporaryDirectory()
expect.set_options(timeout=30_000)


def launch(playwright, chromium_arguments=()):
    if BROWSER == "firefox":
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path="/usr/bin/firefox", downloads_path=DOWNLOADS.name
        )
    return playwright.chromium.launch(executable_path="/usr/bin/chromium", args=chromium_arguments)


def link(place, files=None, **arguments):
    """A fragment, made by the manual's description and not by the page."""
    encoded = {f"@{name}": base64.b64encode(data) for name, data in (files or {}).items()}
    return f"#v1/{place}?" + urlencode(arguments | encoded, doseq=True)


def is_same_cell(ours, theirs):
    """Exact cells are equal. In doubles, a p-value of 10^9 rolls is good to 10^9 * 2^-52."""
    if ours != theirs and re.fullmatch(r"-?\d+(\.\d+|(\.\d+)?e[-+]\d+)", theirs):
        return math.isclose(float(ours), float(theirs), rel_tol=1e9 * 2**-52)
    return ours == theirs


def downloaded_in_firefox(action):
    """Playwright does not hear of these downloads, so this watches their folder."""

    def is_complete():
        files = list(Path(DOWNLOADS.name).iterdir())
        return len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size > 0

    action()
    wait_until(is_complete)
    (file,) = Path(DOWNLOADS.name).iterdir()
    content = file.read_bytes()
    file.unlink()
    return content


class Tool:
    def __init__(self, page):
        self.page = page
        self.answer = page.locator(".answer").first
        self.at_sliders = page.locator(".held .answer")

    def open(self, fragment=""):
        """Loads the page afresh."""
        self.page.goto("about:blank")
        self.page.goto(PAGE.as_uri() + fragment)
        expect(self.page.get_by_role("button", name="Copy link")).to_be_visible()
        return self

    def go(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def write(self, program, editor="Expression"):
        """Replaces the text of a program's editor, as a paste would."""
        self.field(editor).focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Delete")
        self.page.keyboard.insert_text(program)
        return self

    def holds(self, program):
        """Waits until the first editor has this text."""
        self.page.wait_for_function(
            "(text) => document.querySelector('.CodeMirror')?.CodeMirror.getValue() === text",
            arg=program,
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab_to(self, control):
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if control.evaluate("(control) => control.matches(':focus')"):
                return
        raise AssertionError("The keyboard does not reach it")

    def reaches(self, state, seconds=60):
        expect(self.answer).to_have_attribute("data-state", state, timeout=seconds * 1000)

    def shows(self, text, answer=None):
        """Waits for a finished answer that has this text."""
        answer = answer or self.answer
        expect(answer.locator(".body:not([inert]) > .report > .kybos")).to_contain_text(text)

    def fails_with(self, text):
        expect(self.answer.locator(".failure")).to_contain_text(text)

    def download(self, name, answer=None):
        """The bytes of the file that a button gives."""
        return self.downloaded((answer or self.answer).get_by_role("button", name=name).first.click)

    def downloaded(self, action):
        if BROWSER == "firefox":
            return downloaded_in_firefox(action)
        with self.page.expect_download() as event:
            action()
        return event.value.path().read_bytes()

    def command_line(self, answer=None):
        return (answer or self.answer).locator(".command-line pre").text_content()

    def agrees_with_program_on(self, table):
        """Runs the command line that the page shows."""
        words = shlex.split(self.command_line())[1:]
        expected = rows(kybos(*words, "--table", table, "--format", "csv").stdout)
        found = rows(self.download(f"{table}.csv").decode())
        assert len(found) == len(expected) > 0
        for ours, theirs in zip(found, expected, strict=True):
            assert list(ours) == list(theirs)
            assert all(map(is_same_cell, ours.values(), theirs.values())), (ours, theirs)

    def fragment(self):
        return self.page.evaluate("location.hash")
