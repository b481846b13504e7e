"""The modules keep to their layers, and to the jobs that docs/architecture.md gives them."""

import re

import pytest
from program import ROOT

SOURCE = ROOT / "lib/src"
MODULES = sorted(path.name for path in SOURCE.iterdir())


def documented_modules():
    """From the table in the manual: each module's public headers, and what it may include."""
    page = (ROOT / "docs/architecture.md").read_text()
    for name, headers, below in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|(.*)\|$", page, re.M):
        yield name, re.findall(r"`(\w+)`", headers), re.findall(r"`(\w+)`", below), below


OWNER = {f"kybos/{h}.hpp": name for name, headers, _, _ in documented_modules() for h in headers}
ORDER = [name for name, *_ in documented_modules()]
MAY_INCLUDE = {
    name: set(ORDER[: ORDER.index(name)] if "All" in text else below)
    for name, _, below, text in documented_modules()
}


def files_of(module):
    headers = [ROOT / "lib/include" / name for name, owner in OWNER.items() if owner == module]
    return [*(SOURCE / module).rglob("*pp"), *headers]


def test_the_manual_lists_every_module_and_public_header():
    assert sorted(ORDER) == MODULES
    public = {f"kybos/{path.name}" for path in (ROOT / "lib/include/kybos").iterdir()}
    assert set(OWNER) == public - {"kybos/kybos.hpp"}


def test_the_layers_have_no_circle_and_the_engines_are_apart():
    for place, module in enumerate(ORDER):
        assert MAY_INCLUDE[module] <= set(ORDER[:place])
    assert not MAY_INCLUDE["sample"] & {"exact", "algebra"}
    assert "sample" not in MAY_INCLUDE["exact"]


@pytest.mark.parametrize("module", MODULES)
def test_a_module_includes_only_those_below_it(module):
    for path in files_of(module):
        for name in re.findall(r'#include "(.*)"', path.read_text()):
            used = OWNER[name] if name.startswith("kybos/") else name.split("/")[0]
            assert used in MAY_INCLUDE[module] | {module, "base"}, f"{path.name} includes {name}"


@pytest.mark.parametrize("module", MODULES)
def test_a_module_has_tests(module):
    tests = (ROOT / "tests" / module).glob("*_test.cpp")
    assert any(f'"[{module}]' in path.read_text() for path in tests)


def lines_with(pattern, *folders):
    return [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for folder in folders
        for path in (ROOT / folder).rglob("*pp")
        for line in path.read_text().splitlines()
        if re.search(pattern, line.partition(" // ")[0]) and not line.lstrip().startswith("//")
    ]


def outside(module, lines):
    return [line for line in lines if not line.startswith(f"lib/src/{module}/")]


def test_only_algebra_uses_flint():
    found = lines_with(r"flint[/.]|fmpz", "lib", "sims")
    assert found and not outside("algebra", found)


def test_only_base_depends_on_the_platform():
    conversions = (
        r"get_[su]i\b|fits_[su]long|_[su]i\(|mpz_size\(|mp_limb_t|__int128|\blong\b(?! double)"
    )
    headers = r"<(unistd|windows|fcntl|sched|pthread|sys/\w+)\.h>|<csignal>"
    code = [
        line
        for line in lines_with(f"{conversions}|{headers}", "lib", "sims")
        if re.search(f"{conversions}|{headers}", re.sub(r'".*"', "", line))
    ]
    assert code and not outside("base", code)


def test_no_switch_has_a_default():
    assert lines_with(r"\bswitch \(", "lib/src")
    assert not lines_with(r"\bdefault:", "lib/src")


def test_the_library_names_no_option():
    """Only a command's example is a command line."""
    found = lines_with(r'"[^"]*(?<![\w-])--[a-z]{2}', "lib")
    assert found and not [line for line in found if ".example = " not in line]
