"""One function for each command of the kybos program. Each returns a Report."""

from kybos._core.reports import *  # noqa: F403
