"""Gymnasium environments, registered on import. docs/gymnasium.md describes them."""

import gymnasium

from ._single import Environment, Helicopter, MarsDescent, Pinpoint, Puzzle
from ._vector import HelicopterVector, MarsDescentVector, PinpointVector, PuzzleVector, Vector

__all__ = [
    "Environment",
    "Helicopter",
    "HelicopterVector",
    "MarsDescent",
    "MarsDescentVector",
    "Pinpoint",
    "PinpointVector",
    "Puzzle",
    "PuzzleVector",
    "Vector",
]

for _name in ("MarsDescent", "Pinpoint", "Puzzle", "Helicopter"):
    gymnasium.register(
        f"downrange/{_name}-v0",
        entry_point=f"{__name__}:{_name}",
        vector_entry_point=f"{__name__}:{_name}Vector",
    )
