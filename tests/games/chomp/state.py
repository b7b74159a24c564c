"""Reads the game's state quickly enough to do so every frame."""

import struct
from typing import NamedTuple

from tests.games.chomp.spec import CELL, WIDTH


class Actor(NamedTuple):
    x: int
    y: int
    direction: int
    progress: int
    state: int
    frightened: int
    turned_back: int

    @property
    def cell(self):
        return self.x // CELL, self.y // CELL

    @property
    def centred(self):
        return self.x % CELL == self.y % CELL == CELL // 2

    def gap(self, other):
        across = abs(self.x - other.x)
        return min(across, WIDTH - across) + abs(self.y - other.y)


class State(NamedTuple):
    player: Actor
    ghosts: list
    scene: int
    level: int
    lives: int
    dots_left: int
    freeze_frames: int
    fright_frames: int
    fruit_frames: int
    score: int


class Reader:
    def __init__(self, gb):
        self.memory = gb.memory
        places = [gb.debug.variable(name) for name in State._fields]
        self.first = min(place.address for place in places)
        self.end = max(place.address + place.type.size for place in places)
        self.spans = [
            slice(place.address - self.first, place.address - self.first + place.type.size)
            for place in places
        ]

    def __call__(self):
        ram = bytes(self.memory[self.first : self.end])
        player, ghosts, *numbers = (ram[span] for span in self.spans)
        return State(
            Actor(*player),
            [Actor(*fields) for fields in struct.iter_unpack("7B", ghosts)],
            *(int.from_bytes(number, "little") for number in numbers),
        )
