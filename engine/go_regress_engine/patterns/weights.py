"""The learned patterns' file, weights.bin, which tools/training/fit_patterns.py writes.

It holds, little-endian: the count of shapes and their keys (int64); a row of TEMPLATES bytes for
each thing that can be seen round a move; and the floats (64 bits) that mix the templates.
"""

import sys
from array import array
from functools import cache
from pathlib import Path
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from .picture import CODES, FAR_CELLS, NEAR_CELLS
from .traits import TRAITS, VALUES

TEMPLATES: Final = 96
MIXES: Final = 24

# A byte b stands for (b - ZERO) * UNIT.
ZERO: Final = 128
UNIT: Final = 1.0 / 96.0

# Where each kind of row begins. The first row of the shapes is for those not in the file.
FIRST_STANDING_ROW: Final = NEAR_CELLS * CODES
FIRST_TRAIT_ROW: Final = FIRST_STANDING_ROW + FAR_CELLS * CODES
FIRST_SHAPE_ROW: Final = FIRST_TRAIT_ROW + TRAITS * VALUES

FILE_NAME: Final = "weights.bin"


class Weights:
    def __init__(self, content: bytes) -> None:
        rows_start = 8 + 8 * int.from_bytes(content[:8], "little")
        keys = array("q", content[8:rows_start])
        rows_end = rows_start + (FIRST_SHAPE_ROW + 1 + len(keys)) * TEMPLATES
        widened = bytearray(2 * (rows_end - rows_start))
        widened[::2] = content[rows_start:rows_end]
        rows, floats = array("q", widened), array("d", content[rows_end:])
        if sys.byteorder == "big":
            keys.byteswap()
            rows.byteswap()
            floats.byteswap()
        self.shape_rows: Final[dict[int, int]] = {
            key: FIRST_SHAPE_ROW + 1 + place for place, key in enumerate(keys)
        }
        self.rows: Final = vec[i64](rows)  # four weights in each, 16 bits apart
        self.mixing: Final = vec[float](floats[: TEMPLATES * MIXES])
        self.mix_bias: Final = vec[float](floats[TEMPLATES * MIXES : -MIXES])
        self.mix_worth: Final = vec[float](floats[-MIXES:])


@cache
def shipped_weights() -> Weights:
    package = sys.modules["go_regress_engine"].__path__[0]
    return Weights(Path(package, "patterns", FILE_NAME).read_bytes())
