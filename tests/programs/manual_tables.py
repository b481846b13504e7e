"""Writes the tables of options and columns in docs/commands.md, from `kybos describe`.

Each stands between the comments <!-- generated: NAME --> and <!-- end -->. NAME is a topic, or
"common options", "output" or "limits". ./run docs runs this file.
"""

import json
import re

from program import ROOT, kybos

MANUAL = ROOT / "docs/commands.md"
COMMANDS = json.loads(kybos("describe").stdout)["commands"]
PARAMETERS = [parameter for command in COMMANDS for parameter in command["parameters"]]


def markdown(header, rows):
    lines = [header, *([cell.replace("|", r"\|") for cell in row] for row in rows)]
    texts = ["| " + " | ".join(line) + " |" for line in lines]
    return "\n".join([texts[0], "|---" * len(header) + "|", *texts[1:]]).replace("|  |", "| |")


def option_name(parameter):
    if parameter["positional"]:
        return parameter["placeholder"] + ("..." if parameter["repeats"] else "")
    return "--" + parameter["name"].replace("_", "-")


def as_typed(parameter):
    if parameter["positional"] or not parameter["placeholder"]:
        return option_name(parameter)
    return f"{option_name(parameter)} {parameter['placeholder']}"


def option_row(parameter):
    default = f" (default {parameter['default']})" if parameter["default"] else ""
    return [f"`{as_typed(parameter)}`", parameter["help"] + default]


def is_common(parameter):
    """Whether it is an option that several commands share, and not only the kinds of one."""
    users = {each["name"].split()[0] for each in COMMANDS if parameter in each["parameters"]}
    return len(users) > 1 and not parameter["positional"]


def shared_options(group):
    shared = [each for each in PARAMETERS if each["group"] == group and is_common(each)]
    rows = dict.fromkeys(tuple(option_row(each)) for each in shared)
    return markdown(["Option", "Meaning"], rows)


def table_row(command, table):
    parameters = {each["name"]: each for each in command["parameters"]}

    def named(key):
        return f"`{option_name(parameters[table[key]])}`"

    def is_optional(key):
        return table[key] and not parameters[table[key]]["default"]

    text = ", ".join(table["columns"])
    if table["named_columns"]:
        text += (", then " if text else "") + table["named_columns"]
    if table["extended_by"]:
        text += f". {named('extended_by')} adds " if is_optional("extended_by") else ", "
        text += ", ".join(table["extra_columns"])
    for key, word in (("only_with", "With"), ("only_without", "Without")):
        if is_optional(key):
            text = f"{word} {named(key)}: {text}"
    if table["only_for"]:
        text = f"For {table['only_for']}: {text}"
    return [f"`{table['name']}`", text]


def section(command):
    parameters = [each for each in command["parameters"] if each["group"] == "command"]
    parameters += [each for each in command["parameters"] if each["name"] == "check"]
    usage = [
        as_typed(each) if each["required"] else f"[{as_typed(each)}]"
        for each in parameters
        if each["required"] or each["positional"]
    ]
    text = f"**`{' '.join([command['name'], *usage])}`** {command['summary']}."
    if common := [f"`{option_name(each)}`" for each in parameters if is_common(each)]:
        text += f"\nCommon options: {', '.join(common)}."
    blocks = [text]
    own = [option_row(p) for p in parameters if not is_common(p) and not p["positional"]]
    if own:
        blocks.append(markdown(["Option", "Meaning"], own))
    for heading, key in (("Table", "tables"), ("Table of each set", "part_tables")):
        if command[key]:
            rows = [table_row(command, table) for table in command[key]]
            blocks.append(markdown([heading, "Columns"], rows))
    return "\n\n".join(blocks)


def with_fresh_tables():
    blocks = {
        "common options": shared_options("command"),
        "output": shared_options("output"),
        "limits": shared_options("limits"),
    }
    for topic in dict.fromkeys(command["topic"] for command in COMMANDS):
        blocks[topic] = "\n\n".join(section(each) for each in COMMANDS if each["topic"] == topic)
    text = re.sub(
        r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{blocks.pop(found[2])}\n\n{found[3]}",
        MANUAL.read_text(),
        flags=re.S,
    )
    assert not blocks, f"the manual has no place for {list(blocks)}"
    return text


if __name__ == "__main__":
    MANUAL.write_text(with_fresh_tables())
