import subprocess
import sys

SCRIPT = "import time; t = time.perf_counter_ns(); import {}; print(time.perf_counter_ns() - t)"


def importing(module):
    command = [sys.executable, "-c", SCRIPT.format(module)]
    return lambda: {f"import[{module}]": int(subprocess.check_output(command))}


def test_import(take_turns):
    take_turns(importing("trickcore"), importing("dataclasses"), rounds=15)
