"""Past releases, built from the repository's history."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMITS = {"1.0": "f361372", "1.1": "15ceb40"}


class NotInHistory(Exception):
    pass


def build_in_place(folder):
    subprocess.run([sys.executable, "setup.py", "-q", "build_ext", "--inplace"], cwd=folder, check=True)


def built_release(version):
    """The folder to import it from."""
    folder = ROOT / "build" / f"release-{version}"
    if not (folder / "built").exists():
        command = ["git", "archive", COMMITS[version]]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            raise NotInHistory(f"release {version} is not in this copy's history")
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        build_in_place(folder)
        (folder / "built").touch()
    return folder / "src"
