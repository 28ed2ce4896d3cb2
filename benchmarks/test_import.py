import subprocess
import sys

import pytest

SCRIPT = "import time; t = time.perf_counter_ns(); import {}; print(time.perf_counter_ns() - t)"


@pytest.mark.parametrize("module", ["trickcore", "dataclasses"])
def test_import(record, module):
    command = [sys.executable, "-c", SCRIPT.format(module)]
    record(f"import[{module}]", min(int(subprocess.check_output(command)) for _ in range(15)))
