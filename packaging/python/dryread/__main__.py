"""`python -m dryread`, for a system where pip's programs are not on the PATH."""

import subprocess
import sys

from ._command import program

try:
    sys.exit(subprocess.call([program(), *sys.argv[1:]]))
except KeyboardInterrupt:
    sys.exit(130)
