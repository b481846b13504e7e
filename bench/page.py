"""Measures the web page in headless Chromium, beside the program on one thread.

Usage: .ci/run web_figures
"""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "build/web/kybos.html"
REPEATS = 3
SIMULATIONS = {
    "2d6": ("2d6", 4e9),
    "10d6": ("10d6", 1e9),
    "100d6": ("100d6", 2e8),
    "4d6kh3": ("4d6kh3", 2e9),
    "efron.A > efron.B": ("efron.A > efron.B", 4e9),
    "3d6!": ("3d6!", 6e8),
    "Pig": ((ROOT / "examples/pig.dice").read_text(), 2e8),
    "Craps": ((ROOT / "examples/craps.dice").read_text(), 2e8),
}
ANSWERED = ".answer[data-state=answered]"


def seconds_of(work: Callable[[], object]) -> float:
    """The least of a few runs, which is the one that other work disturbed least."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def new_page(playwright: Playwright) -> Page:
    return playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page()


def seconds_to_first_answer(playwright: Playwright) -> float:
    """By the page's own clock, in a browser that has just started and has nothing cached."""
    page = new_page(playwright)
    page.goto(PAGE.as_uri())
    shown = page.wait_for_function(
        f"() => document.querySelector('{ANSWERED}') && performance.now()"
    )
    milliseconds = float(shown.json_value())
    page.close()
    return milliseconds / 1000


def roll(page: Page) -> None:
    page.get_by_role("button", name="Run", exact=True).click()
    page.wait_for_function(f"() => document.querySelector('{ANSWERED}')", timeout=0)


def seconds_in_page(page: Page, expression: str, trials: float, workers: int) -> float:
    page.get_by_label("Expression", exact=True).press("Control+a")
    page.keyboard.insert_text(expression)
    page.get_by_label("Trials", exact=True).fill(str(int(trials)))
    page.get_by_label("Threads", exact=True).fill(str(workers))
    return seconds_of(partial(roll, page))


def seconds_in_program(expression: str, trials: float) -> float:
    command = [str(ROOT / "build/bin/kybos"), "simulate", expression, "--threads", "1"]
    command += ["--trials", str(int(trials))]
    return seconds_of(partial(subprocess.run, command, check=True, capture_output=True))


def main(playwright: Playwright) -> None:
    print(f"Size: {PAGE.stat().st_size / 1e6:.2f} MB")
    loads = sorted(seconds_to_first_answer(playwright) for _ in range(5))
    print(f"First answer: {loads[2]:.2f} s ({loads[0]:.2f} to {loads[-1]:.2f})")

    page = new_page(playwright)
    page.goto(PAGE.as_uri() + "#v1/command/simulate")
    page.get_by_label("Against", exact=True).fill("")
    page.get_by_text("More options").click()
    print("| Work | Million trials a second | Beside the program | Two workers beside one |")
    for name, (expression, trials) in SIMULATIONS.items():
        native = seconds_in_program(expression, trials)
        one, two = (seconds_in_page(page, expression, trials, workers) for workers in (1, 2))
        print(f"| {name} | {trials / one / 1e6:,.0f} | {native / one:.2f}× | {one / two:.1f}× |")


if __name__ == "__main__":
    with sync_playwright() as started:
        main(started)
