"""usage: python -m generate FIRST_SEED COUNT OUT.jsonl [MIX]"""

import sys
from pathlib import Path

import cases

from . import case

first, count = int(sys.argv[1]), int(sys.argv[2])
cases.save(Path(sys.argv[3]), (case(seed, *sys.argv[4:]) for seed in range(first, first + count)))
