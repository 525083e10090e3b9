"""The stages. Each runs as `python -m stages.NAME`: read Parquet, call the library, write Parquet."""

import os
import sys
from pathlib import Path

# `dvc exp run --temp` and `--queue` run in a copy of the repository, and must use that copy's code rather
# than an editable install of the workspace.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))

# Documents are shared among processes, so NumPy's own threads would only compete with them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
