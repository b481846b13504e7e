"""
The compiled part of kybos. Import its names from kybos itself.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, overload

import numpy
from numpy.typing import ArrayLike, NDArray

class Limits:
    """How large a job may be. Past one of these comes a LimitError."""
    def __init__(
        self,
        *,
        memory: float = 2000000000.0,
        work: float = 60000000000.0,
        rolls: float = 10000000000000.0,
        rows: float = 10000000.0,
        length: int = 1000000,
        nesting: int = 200,
    ) -> None: ...
    @property
    def length(self) -> int: ...
    @property
    def memory(self) -> float: ...
    @property
    def nesting(self) -> int: ...
    @property
    def rolls(self) -> float: ...
    @property
    def rows(self) -> float: ...
    @property
    def work(self) -> float: ...

class Expression:
    """A roll in dice notation. Wherever one is wanted, its text will do."""
    def describe(self) -> str:
        """What is rolled, in plain English."""
    def notation(self) -> str:
        """The same roll in one standard spelling."""
    @property
    def notes(self) -> list[str]:
        """Places where other dice tools would read the text differently."""
    @property
    def text(self) -> str:
        """The text as it was typed."""

class Distribution:
    """An exact distribution. Its weights are counts of ways, not reduced."""
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, weights: Mapping[int, Fraction | float]) -> None: ...
    def __len__(self) -> int: ...
    def at_least(self, value: int) -> Fraction:
        """The chance of a value or a higher one."""
    def at_most(self, value: int) -> Fraction:
        """The chance of a value or a lower one."""
    def max(self) -> int:
        """The highest outcome."""
    def mean(self) -> Fraction:
        """The exact mean."""
    def min(self) -> int:
        """The lowest outcome."""
    def probability(self, value: int) -> Fraction:
        """The chance of a value."""
    def quantile(self, share: Fraction | float) -> int:
        """The smallest value v with at_most(v) >= share."""
    def variance(self) -> Fraction:
        """The exact variance."""
    def weight(self, value: int) -> int:
        """The ways to roll a value."""
    @property
    def outcomes(self) -> NDArray[numpy.int64]:
        """The values that can occur, in rising order."""
    @property
    def probabilities(self) -> NDArray[numpy.float64]:
        """The chance of each of the outcomes, as floats."""
    @property
    def total(self) -> int:
        """The sum of the weights."""
    @property
    def weights(self) -> dict[int, int]:
        """The ways to roll each outcome."""

class Tally:
    """How often each value was rolled. Tallies can be added and compared."""
    def __add__(self, other: Tally) -> Tally: ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, counts: Mapping[int, int]) -> None: ...
    def count(self, value: int) -> int:
        """The count of a value."""
    @property
    def counts(self) -> dict[int, int]:
        """The count of each value that was rolled."""
    @property
    def trials(self) -> int:
        """The sum of the counts."""

class Bin:
    """Neighbouring outcomes that are tested as one."""
    @property
    def expected(self) -> float: ...
    @property
    def high(self) -> int: ...
    @property
    def low(self) -> int: ...
    @property
    def observed(self) -> int: ...

class Fit:
    """The result of a test. The verdict is 'consistent', 'rejected' or 'too few rolls'."""
    @property
    def bins(self) -> list[Bin]: ...
    @property
    def df(self) -> int: ...
    @property
    def impossible(self) -> list[int]:
        """Values that were rolled, though the model rules them out."""
    @property
    def log_p(self) -> float:
        """Right even where p_value underflows to 0."""
    @property
    def method(self) -> str: ...
    @property
    def p_value(self) -> float: ...
    @property
    def statistic(self) -> float: ...
    @property
    def verdict(self) -> str: ...

class LoggedDie:
    """The rolls of one real die."""
    @property
    def counts(self) -> dict[str, int]:
        """The count of each face, by its label."""
    @property
    def name(self) -> str: ...
    @property
    def transitions(self) -> dict[tuple[int, int], int]:
        """How often each roll came right after another."""

class RollLog:
    """Rolls of one or more real dice."""
    @property
    def dice(self) -> list[LoggedDie]: ...
    @property
    def understood(self) -> list[str]:
        """Sentences that say how the file was read."""

class Die:
    """A named die: an expression, a list of faces, or a dict of weights by face."""
    @overload
    def __init__(self, name: str, faces: Expression | str) -> None: ...
    @overload
    def __init__(self, name: str, faces: Sequence[int]) -> None: ...
    @overload
    def __init__(self, name: str, faces: Mapping[int, Fraction | float]) -> None: ...
    @property
    def faces(self) -> str:
        """The faces as a set file holds them."""
    @property
    def name(self) -> str: ...
    @property
    def roll(self) -> Expression: ...

class DiceSet:
    """Named dice. Wherever a set is wanted, a catalogue name, a dict or a list will do."""
    def __getitem__(self, key: int | str) -> Die: ...
    def __init__(self, name: str, dice: Sequence[Die]) -> None: ...
    def __iter__(self) -> Iterator[Die]: ...
    def __len__(self) -> int: ...
    def index(self, name: str) -> int:
        """The place of the die with this name."""
    @property
    def name(self) -> str: ...
    @property
    def names(self) -> list[str]:
        """The names of the dice, in order."""

class CatalogEntry:
    """A built-in set's name, title and sources."""
    @property
    def name(self) -> str: ...
    @property
    def sources(self) -> list[str]: ...
    @property
    def title(self) -> str: ...

class Duel:
    """The first player's exact chances."""
    def distribution(self) -> Distribution:
        """The model for a tally from play."""
    def won(self, rule: str = "margin") -> bool:
        """Whether the first die beats the second, by 'margin' or 'majority'."""
    @property
    def loss(self) -> Fraction: ...
    @property
    def tie(self) -> Fraction: ...
    @property
    def win(self) -> Fraction: ...

class Player:
    """A player who picks a die with these probabilities, and keeps it for the match."""
    def __init__(
        self,
        dice: DiceSet | str | Mapping[str, Any] | Sequence[Any],
        strategy: Sequence[Fraction | float],
    ) -> None: ...

class WinMatrix:
    """The exact chances of each row's die against each column's. Its arrays hold Fractions."""
    def beats(self, row: int | str, column: int | str, rule: str = "margin") -> bool:
        """Whether the row's die beats the column's."""
    def duel(self, row: int | str, column: int | str) -> Duel:
        """One cell, by the places or the names of its dice."""
    def loss(self) -> NDArray[Any]:
        """The chances of losing."""
    def payoff(self) -> NDArray[Any]:
        """Win minus loss, for solve."""
    def tie(self) -> NDArray[Any]:
        """The chances of a tie."""
    def win(self) -> NDArray[Any]:
        """The chances of winning."""
    @property
    def column_names(self) -> list[str]: ...
    @property
    def columns(self) -> int: ...
    @property
    def row_names(self) -> list[str]: ...
    @property
    def rows(self) -> int: ...

class Cycle:
    """Places in a set, of dice that each beat the next."""
    @property
    def dice(self) -> list[int]: ...
    @property
    def least_win(self) -> Fraction: ...

class Structure:
    """Whether a set is transitive, and its shortest and strongest cycles."""
    @property
    def complete(self) -> bool:
        """Whether there are no other cycles."""
    @property
    def cycles(self) -> list[Cycle]: ...
    @property
    def strongest(self) -> Cycle | None: ...
    @property
    def three_cycles(self) -> int: ...
    @property
    def transitive(self) -> bool: ...

class Flip:
    """A number of dice at which a pair's winner changes."""
    @property
    def a(self) -> int: ...
    @property
    def b(self) -> int: ...
    @property
    def dice(self) -> int: ...
    @property
    def winner(self) -> int | None: ...

class Answer:
    """The die that beats each of some opponents, or None."""
    @property
    def dice(self) -> int: ...
    @property
    def die(self) -> int | None: ...
    @property
    def least_win(self) -> Fraction: ...
    @property
    def opponents(self) -> list[int]: ...

class Coverage:
    """How many choices by the opponents have an answer."""
    @property
    def answered(self) -> int: ...
    @property
    def choices(self) -> int: ...

class Share:
    """A die's chance of winning alone, and with ties split equally."""
    @property
    def outright(self) -> Fraction: ...
    @property
    def shared(self) -> Fraction: ...

class Solution:
    """A zero-sum game's value, and each player's extreme optimal strategies."""
    @property
    def column(self) -> list[list[Fraction]]: ...
    @property
    def complete(self) -> bool:
        """False if the limits ended a list."""
    @property
    def row(self) -> list[list[Fraction]]: ...
    @property
    def value(self) -> Fraction: ...

class Payoffs:
    """A game's payoffs, with the names of both players' choices."""
    def __init__(self, matrix: ArrayLike, rows: Sequence[str], columns: Sequence[str]) -> None: ...
    @property
    def columns(self) -> list[str]: ...
    @property
    def matrix(self) -> NDArray[Any]: ...
    @property
    def rows(self) -> list[str]: ...

class Pairings:
    """Who should beat whom: pairs (winner, loser) of places among the names."""
    def __init__(self, names: Sequence[str], pairs: Sequence[tuple[int, int]]) -> None: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def pairs(self) -> list[tuple[int, int]]: ...

class SearchResult:
    """The status is 'proved best', 'best found', 'out of time' or 'impossible'."""
    @property
    def bound(self) -> Fraction | None: ...
    @property
    def dice(self) -> DiceSet | None: ...
    @property
    def found(self) -> bool:
        """Whether the dice meet the request."""
    @property
    def least_win(self) -> Fraction: ...
    @property
    def smallest_values(self) -> bool: ...
    @property
    def status(self) -> str: ...
    @property
    def wrong_pairs(self) -> int: ...

class Census:
    """The dice of a kind, their tied pairs and their cycles of three."""
    @property
    def cycles(self) -> int: ...
    @property
    def dice(self) -> int: ...
    @property
    def tied_pairs(self) -> int: ...

class Table:
    """One table of a report."""
    def _repr_html_(self) -> str: ...
    def rows(self, *, exact: bool = True) -> list[list[Any]]:
        """A list for each row. Exact values are Fractions, or else floats."""
    def to_csv(self, *, exact: bool = False, bom: bool = False, decimal_comma: bool = False) -> str:
        """The table as CSV text."""
    def to_pandas(self, *, exact: bool = False) -> Any:
        """A pandas DataFrame. Exact values are floats, or else Fractions."""
    @property
    def columns(self) -> list[str]: ...
    @property
    def name(self) -> str: ...

class Figure:
    """A chart, which Jupyter shows."""
    def _repr_svg_(self) -> str: ...
    @property
    def caption(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def svg(self) -> str: ...
    @property
    def title(self) -> str: ...

class Report:
    """What a command found. It prints as the readable view, and Jupyter adds its charts."""
    def __getitem__(self, name: str) -> Table: ...
    def _repr_html_(self) -> str: ...
    def figures(self) -> dict[str, Figure]:
        """The charts, by name."""
    def write(
        self,
        folder: PathLike[str] | str,
        *,
        exact: bool = False,
        bom: bool = False,
        decimal_comma: bool = False,
        force: bool = False,
    ) -> None:
        """Writes every table as CSV, every chart as SVG, and an index.html."""
    @property
    def failed(self) -> bool:
        """Whether a search found nothing, or a validation failed."""
    @property
    def notes(self) -> list[str]:
        """Warnings and remarks."""
    @property
    def parts(self) -> dict[str, Report]:
        """The report on each set, by name."""
    @property
    def rejected(self) -> bool:
        """Whether a verdict was 'rejected'."""
    @property
    def tables(self) -> list[str]:
        """The names of the tables, the main one first."""
    @property
    def title(self) -> str: ...

def answers(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    opponents: int,
    *,
    dice: Sequence[int] = (1,),
    rule: str = "margin",
    threads: int = 0,
    limits: Limits | None = None,
) -> list[Answer]:
    """The answer to every choice of different dice by the opponents."""

def best_cycle_win(dice: int) -> float:
    """No cycle of this many dice has a better weakest link."""

def catalog(name: str) -> DiceSet:
    """One of the built-in sets, such as 'efron'."""

def catalog_entries() -> list[CatalogEntry]:
    """The sets that are built in."""

def census(
    faces: int,
    max_value: int,
    *,
    sum: int | None = None,
    rule: str = "margin",
    threads: int = 0,
    limits: Limits | None = None,
) -> Census:
    """Counts among all dice with faces from 1 to `max_value`."""

def census_cycles(
    faces: int,
    max_value: int,
    *,
    sum: int | None = None,
    rule: str = "margin",
    threads: int = 0,
    limits: Limits | None = None,
) -> list[list[list[int]]]:
    """The faces of the cycles that census counts."""

def chi_square(
    tally: Tally | dict[int, int],
    model: Distribution | Expression | str,
    alpha: float = 0.0001,
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> Fit:
    """Pearson's test of rolls against a model."""

def construct_cycle(
    dice: int, *, tolerance: float = 0.0001, threads: int = 0, limits: Limits | None = None
) -> DiceSet:
    """Weighted dice in a cycle within `tolerance` of the strongest possible."""

def construct_munoz_perera(n: int, *, threads: int = 0, limits: Limits | None = None) -> DiceSet:
    """N dice of N faces, each of which beats the one before."""

def construct_paley(p: int, *, threads: int = 0, limits: Limits | None = None) -> DiceSet:
    """Die i beats die j when j - i is a square modulo the prime p."""

def construct_tournament(
    pairings: Pairings, *, threads: int = 0, limits: Limits | None = None
) -> DiceSet:
    """Dice that realise the pairings."""

def contest(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    *,
    dice: int = 1,
    rounds: int = 1,
    lowest: bool = False,
    threads: int = 0,
    limits: Limits | None = None,
) -> list[Share]:
    """Each die's chance of winning when all roll at once."""

def count_relabelings(
    sum: Expression | str,
    *,
    min_face: int | None = None,
    sides: Sequence[int] = (),
    threads: int = 0,
    limits: Limits | None = None,
) -> int:
    """How many sets relabel would give."""

def coverage(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    opponents: int,
    *,
    dice: Sequence[int] = (1,),
    rule: str = "margin",
    threads: int = 0,
    limits: Limits | None = None,
) -> Coverage:
    """Counts the choices that have an answer, without listing them."""

def detectable_bias(
    model: Distribution | Expression | str,
    rolls: float,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    threads: int = 0,
    limits: Limits | None = None,
) -> float:
    """The smallest bias that this many rolls would catch."""

def distance(
    a: Distribution | Expression | str,
    b: Distribution | Expression | str,
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> Fraction:
    """Total variation distance: 0 when the probabilities are the same."""

def distribution(
    roll: Expression | str, *, threads: int = 0, limits: Limits | None = None
) -> Distribution:
    """The exact distribution of a roll."""

@overload
def duel(
    a: Expression | str,
    b: Expression | str,
    *,
    dice: int = 1,
    rounds: int = 1,
    threads: int = 0,
    limits: Limits | None = None,
) -> Duel:
    """The exact chances of one roll against another."""

@overload
def duel(
    a: Player,
    b: Player,
    *,
    dice: int = 1,
    rounds: int = 1,
    threads: int = 0,
    limits: Limits | None = None,
) -> Duel:
    """The exact chances of one player against another."""

def flips(by_dice: Sequence[WinMatrix], *, rule: str = "margin") -> list[Flip]:
    """The flips in what win_matrices returns."""

def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values for a family of tests."""

def interval(hits: float, trials: float, alpha: float = 0.05) -> tuple[float, float]:
    """The Clopper-Pearson interval for a probability."""

def merge(
    files: Sequence[PathLike[str] | str],
    *,
    partial: bool = False,
    threads: int = 0,
    limits: Limits | None = None,
) -> list[Tally]:
    """Adds up saved shards, and gives a tally for each of their expressions."""

def parse(
    text: str,
    *,
    depth: int = 9,
    values: Mapping[str, int] | None = None,
    limits: Limits | None = None,
) -> Expression:
    """Reads dice notation. `depth` limits explosions, and `values` fixes names, as in '(n)d6'."""

def payoffs(payoff: ArrayLike, strategy: Sequence[Fraction | float]) -> list[Fraction]:
    """What the row player gains with this strategy, against each column."""

@overload
def play(
    a: Expression | str,
    b: Expression | str,
    trials: float = 10000000,
    *,
    dice: int = 1,
    rounds: int = 1,
    seed: int | None = None,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Tally:
    """Plays matches out. The tally counts wins as 1, ties as 0 and losses as -1."""

@overload
def play(
    a: Player,
    b: Player,
    trials: float = 10000000,
    *,
    dice: int = 1,
    rounds: int = 1,
    seed: int | None = None,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> Tally:
    """The same for two players with mixed strategies."""

def random_seed() -> int:
    """A seed from the operating system."""

def read_pairings(
    path: PathLike[str] | str, *, threads: int = 0, limits: Limits | None = None
) -> Pairings:
    """Reads lines such as 'A beats B'."""

def read_payoffs(
    path: PathLike[str] | str, *, threads: int = 0, limits: Limits | None = None
) -> Payoffs:
    """Reads a table of integers, decimals or fractions."""

def read_rolls(
    path: PathLike[str] | str,
    *,
    layout: str | None = None,
    columns: Sequence[str] = (),
    group: str = "",
    faces: Sequence[str] = (),
    threads: int = 0,
    limits: Limits | None = None,
) -> RollLog:
    """Reads a log of rolls or counts. Whatever is not given is worked out from the file."""

def read_set(
    path: PathLike[str] | str,
    *,
    layout: str | None = None,
    depth: int = 9,
    threads: int = 0,
    limits: Limits | None = None,
) -> DiceSet:
    """Reads a file of dice. `layout` is 'rows' or 'columns', where the file cannot say."""

def relabel(
    sum: Expression | str,
    *,
    min_face: int | None = None,
    sides: Sequence[int] = (),
    threads: int = 0,
    limits: Limits | None = None,
) -> list[DiceSet]:
    """Every set of dice with the same total as a sum such as '2d6'."""

def roll(
    roll: Expression | str,
    times: float = 1,
    *,
    seed: int | None = None,
    engine: str = "vector",
    threads: int = 0,
    limits: Limits | None = None,
) -> NDArray[numpy.int64]:
    """The same results as simulate counts, one by one."""

def roll_log(rolls: Sequence[int]) -> RollLog:
    """A log of one die from its rolls, in the order in which they came."""

@overload
def rolls_needed(
    model: Distribution | Expression | str,
    actual: Distribution | Expression | str,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    threads: int = 0,
    limits: Limits | None = None,
) -> int:
    """The rolls needed to reject the model when the die really follows `actual`."""

@overload
def rolls_needed(
    model: Distribution | Expression | str,
    bias: float,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    threads: int = 0,
    limits: Limits | None = None,
) -> int:
    """The rolls needed when every face is off by `bias`, such as 0.1."""

def sample_census(
    faces: int,
    max_value: int,
    trials: float,
    *,
    sum: int | None = None,
    rule: str = "margin",
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> Census:
    """Counts among random triples of such dice."""

def search_cycle(
    dice: int,
    faces: int,
    *,
    max_value: int | None = None,
    distinct: bool = False,
    equal_sums: bool = False,
    primes: bool = False,
    reverses: bool = False,
    rule: str = "margin",
    time: float = 60,
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> SearchResult:
    """The cycle whose weakest link is strongest."""

def search_players(
    players: int,
    faces: int,
    *,
    dice: int = 0,
    symmetry: int = 0,
    rule: str = "margin",
    time: float = 60,
    seed: int | None = None,
    sweeps: float = 0,
    save: PathLike[str] | str | None = None,
    resume: bool = False,
    threads: int = 0,
    limits: Limits | None = None,
) -> SearchResult:
    """Dice with which the last player beats all the others."""

def search_tournament(
    pairings: Pairings,
    faces: int,
    *,
    rule: str = "margin",
    time: float = 60,
    seed: int | None = None,
    sweeps: float = 0,
    save: PathLike[str] | str | None = None,
    resume: bool = False,
    threads: int = 0,
    limits: Limits | None = None,
) -> SearchResult:
    """Dice of a given number of faces that realise the pairings."""

def simulate(
    roll: Expression | str,
    trials: float = 10000000,
    *,
    seed: int | None = None,
    engine: str = "vector",
    shard: tuple[int, int] = (1, 1),
    save: PathLike[str] | str | None = None,
    resume: bool = False,
    threads: int = 0,
    limits: Limits | None = None,
) -> Tally:
    """Rolls every die of the expression, `trials` times. With `save`, it keeps the counts so
    far in that file.
    """

def solve(payoff: ArrayLike, *, threads: int = 0, limits: Limits | None = None) -> Solution:
    """Solves the game in which the row player gains these payoffs."""

def structure(
    wins: WinMatrix, *, rule: str = "margin", threads: int = 0, limits: Limits | None = None
) -> Structure:
    """The cycles in the matrix of a set against itself."""

def test_counts(
    tally: Tally | dict[int, int],
    model: Distribution | Expression | str,
    *,
    alpha: float = 0.05,
    statistic: str = "pearson",
    trials: float = 99999,
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> Fit:
    """Tests real rolls against a model. With few rolls the p-value is exact or simulated."""

def test_order(
    tally: Tally | dict[int, int],
    transitions: Mapping[tuple[int, int], int],
    *,
    alpha: float = 0.05,
    statistic: str = "pearson",
    trials: float = 99999,
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> Fit:
    """Tests whether a roll depends on the one before, from the count of each (before, after)."""

def trials_for_precision(
    roll: Expression | str,
    width: float,
    *,
    alpha: float = 0.0001,
    seed: int | None = None,
    threads: int = 0,
    limits: Limits | None = None,
) -> int:
    """The trials that make every outcome's interval at most this wide."""

def typed_counts(counts: str | Sequence[int] | Mapping[Any, int]) -> RollLog:
    """A log of one die from counts: a list, a dict by face, or text such as 'heads:48,tails:52'."""

def win_matrices(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    max_dice: int,
    *,
    threads: int = 0,
    limits: Limits | None = None,
) -> list[WinMatrix]:
    """The matrices for 1, 2, ... `max_dice` dice each."""

def win_matrix(
    set: DiceSet | str | Mapping[str, Any] | Sequence[Any],
    against: DiceSet | str | Mapping[str, Any] | Sequence[Any] | None = None,
    *,
    dice: int = 1,
    rounds: int = 1,
    threads: int = 0,
    limits: Limits | None = None,
) -> WinMatrix:
    """Every die of a set against every other, or against those of another set."""

__version__: str
