"""What each part of the soak's load has in common."""

from abc import ABC, abstractmethod
from random import Random


class Activity(ABC):
    # Each has clients of its own, so that a slow one crowds out no other.
    clients: int
    # Of the target's steps a second.
    pace: float

    @abstractmethod
    def warm_up(self, random: Random) -> None:
        """Before the faults begin."""

    @abstractmethod
    def step(self, random: Random) -> None: ...

    @abstractmethod
    def check_back(self, random: Random) -> None:
        """After the faults have ended."""
