"""Exact and simulated statistics for dice.

>>> import kybos
>>> kybos.distribution("4d6kh3").probability(18)
Fraction(7, 432)
"""

from kybos._bounded import Bounded as Bounded
from kybos._core import *  # noqa: F403
from kybos._core import __version__ as __version__
from kybos._errors import Error as Error
from kybos._errors import FileError as FileError
from kybos._errors import InputError as InputError
from kybos._errors import LimitError as LimitError
from kybos._errors import ReadingWarning as ReadingWarning
