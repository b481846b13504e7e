"""Turns the manual's pages on the language into the web page's reference.

A command in a console block becomes its program, with a button that runs it.
"""

import html
import re
import shlex
import subprocess
from pathlib import Path
from urllib.parse import urlencode

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["notation", "programs", "decisions", "anydice"]
ONLY_FOR_A_TERMINAL = ["--table", "--format"]
FLAGS = ["--exact", "--trace"]
VERBS = {"simulate": "Roll it", "roll": "Trace one roll", "matrix": "Compare them"}


def run_button(label: str, command: str, arguments: dict[str, list[str]]) -> str:
    """What the workbench cannot show leads to the command's own form."""
    query = html.escape(urlencode(arguments, doseq=True))
    if command in ("solve", "simulate") or (command == "dist" and "play" not in arguments):
        return f'<button type="button" class="run" data-link="#v1/roll?{query}">{label}</button>'
    return f'<a class="run" href="#v1/command/{command}?{query}">{label}</a>'


class Shell:
    """Follows the commands of one page, and keeps the files that they write."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.shown = ""

    def block(self, match: re.Match[str]) -> str:
        lines = [line[2:] for line in match[1].splitlines() if line.startswith("$ ")]
        examples = "".join(self.command(shlex.split(line)) for line in lines)
        return "<div>" + examples.replace("\n", "&#10;") + "</div>"

    def command(self, words: list[str]) -> str:
        if words[0] == "printf":
            _, text, redirection, name = words
            before = self.files[name] if redirection == ">>" else ""
            self.files[name] = before + text.replace("\\n", "\n")
            return ""
        _, command, *rest = words
        texts, options = self.arguments(rest)
        label = VERBS.get(command, "Run")
        settings = [
            value if name == "set" else f"{name} {value}"
            for name, values in options.items()
            for value in values
            if name in ("set", "at", "play", "depth")
        ]
        if settings:
            label += html.escape(" with " + ", ".join(settings))
        program = "\n".join(texts)
        listing = "" if program == self.shown else f"<pre>{html.escape(program)}</pre>"
        self.shown = program
        arguments = {"set" if command == "matrix" else "rolls": texts} | options
        return listing + run_button(label, command, arguments)

    def arguments(self, words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
        texts: list[str] = []
        options: dict[str, list[str]] = {}
        while words and words[0] not in ("|", "2>&1"):
            word = words.pop(0)
            if not word.startswith("--"):
                texts.append(self.files[word[1:]] if word.startswith("@") else word)
                continue
            value = "yes" if word in FLAGS else words.pop(0)
            if word not in (*ONLY_FOR_A_TERMINAL, "--exact"):
                options.setdefault(word[2:], []).append(value)
        return texts, options


def heading(page: str, level: int, title: str) -> str:
    slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") if level > 1 else ""
    return f'<h{level + 2} data-id="{page}/{slug}">{title}</h{level + 2}>'


def link(page: str, target: str, text: str) -> str:
    """A link that leads out of the reference is left as text."""
    file, _, section = target.partition("#")
    if file.endswith(".dice"):
        program = (DOCS / file).read_text(encoding="utf-8").strip()
        return run_button(text, "solve", {"rolls": [program]})
    other = file.removesuffix(".md") or page
    if other not in PAGES:
        return text
    return f'<button type="button" class="link" data-to="{other}/{section}">{text}</button>'


def html_of(page: str) -> str:
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    text = re.sub(r"```pycon\n.*?```", "", text, flags=re.S)
    text = re.sub(r"```console\n(.*?)```", Shell().block, text, flags=re.S)
    command = ["cmark-gfm", "--unsafe", "--extension", "table"]
    made = subprocess.check_output(command, input=text, encoding="utf-8")
    made = re.sub(
        r"<table>(?=\n<thead>\n<tr>\n(<th>.*\n)*<th>Example<)",
        '<table class="with-examples">',
        made,
    )
    made = re.sub(r"<h(\d)>(.*?)</h\d>", lambda m: heading(page, int(m[1]), m[2]), made)
    return re.sub(r'<a href="(.*?)">(.*?)</a>', lambda m: link(page, m[1], m[2]), made, flags=re.S)


def reference() -> str:
    return "".join(html_of(page) for page in PAGES)
