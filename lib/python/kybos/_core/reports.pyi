"""
One function for each command of the kybos program.
"""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, overload

from kybos._core import DiceSet, Expression, Limits, Payoffs, Report, RollLog, SearchResult

def catalog(name: str | None = None, *, threads: int = 0, limits: Limits | None = None) -> Report:
    """The built-in sets, or one of them."""

def census(
    faces: int,
    max_value: int,
    *,
    sum: int | None = None,
    rule: str = "margin",
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Ties and cycles among all dice of a kind. With `trials`, they are sampled."""

def contest(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    dice: int = 1,
    rounds: int = 1,
    lowest: bool = False,
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Each die's chance of winning when all roll at once."""

def counter(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    opponents: int,
    *,
    dice: Sequence[int] = (1,),
    rule: str = "margin",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """The die that beats all of several opponents."""

def dice(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """The faces of a set, with nets to print."""

def dist(
    rolls: Expression | str | Sequence[Expression | str],
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """The exact distribution of one roll, or of several side by side."""

def fair(
    log: RollLog | PathLike[str] | str | Sequence[int],
    *,
    model: Expression | str | None = None,
    alpha: float = 0.05,
    power: float = 0.8,
    bias: float = 0.1,
    trials: float = 99999,
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Tests real rolls: a file, a list of rolls, or a RollLog."""

@overload
def game(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    against: DiceSet | str | Mapping[str, Any] | Sequence[Any] | None = None,
    dice: int = 1,
    rounds: int = 1,
    strategy: str = "",
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """The game in which both players pick a die at once."""

@overload
def game(
    payoffs: Payoffs,
    *,
    strategy: str = "",
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Any zero-sum game."""

def matrix(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    dice: int = 1,
    rounds: int = 1,
    rule: str = "margin",
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Who beats whom in a set. With `trials`, each pair is also played out."""

def merge(
    files: Sequence[PathLike[str] | str],
    *,
    partial: bool = False,
    against: Expression | str | None = None,
    alpha: float = 0.0001,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Adds up the saved shards of a simulation, and tests them."""

@overload
def power(
    model: Expression | str,
    actual: Expression | str,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """How many rolls it takes to tell a die from its model."""

@overload
def power(
    model: Expression | str,
    bias: float,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """How many rolls it takes when every face is off by `bias`."""

def relabel(
    sum: Expression | str,
    *,
    min_face: int | None = None,
    sides: Sequence[int] = (),
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Every set of dice with the same total."""

def report(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any] | None = None,
    *,
    trials: float = 10000000,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Everything about a set, or about the catalogue, confirmed by rolling."""

def reversal(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    max_dice: int = 10,
    rule: str = "margin",
    trials: float = 0,
    seed: int | None = None,
    alpha: float = 0.0001,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Where the winner changes as more dice are rolled."""

def roll(
    rolls: Expression | str | Sequence[Expression | str],
    times: float = 1,
    *,
    seed: int | None = None,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Single results of one roll, or of several."""

def same(
    first: Expression | str,
    second: Expression | str,
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Whether two rolls have the same distribution."""

def search(result: SearchResult, *, threads: int = 0, limits: Limits | None = None) -> Report:
    """What a search found."""

def simulate(
    rolls: Expression | str | Sequence[Expression | str],
    trials: float = 10000000,
    *,
    against: Expression | str | None = None,
    seed: int | None = None,
    engine: str = "vector",
    alpha: float = 0.0001,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Rolls, and tests the counts against the exact distribution, or against another."""

def throws(
    first: Expression | str,
    second: Expression | str,
    *,
    sum: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> Report:
    """Every pair of faces of two dice, by their sum."""
