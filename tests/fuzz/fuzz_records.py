"""Fuzzes loads with atheris: python tests/fuzz/fuzz_records.py -max_total_time=600"""

import json
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["trickcore"]):
    import trickcore as tc
    import trickcore.records

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parent.parent.glob("samples/*/*.json"))]
ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 8, 40, 10**19, 0.5, float("inf"), "", "pass", "fool", "T21", [], {}]


def slots(data):
    for key, part in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield data, key
        yield from slots(part)


def damaged(source):
    """Random bytes are seldom JSON, so most inputs are edits to the structure of a sample."""
    text = source.PickValueInList(SAMPLES)
    if source.ConsumeIntInRange(0, 4) == 0:
        start = source.ConsumeIntInRange(0, len(text))
        return (
            text[:start]
            + source.ConsumeBytes(source.ConsumeIntInRange(0, 20))
            + text[start + source.ConsumeIntInRange(0, 20) :]
        )
    record = json.loads(text)
    places = list(slots(record))
    values = [holder[key] for holder, key in places]
    while source.remaining_bytes():
        holder, key = source.PickValueInList(places)
        choices = [
            source.PickValueInList(values),
            source.PickValueInList(ODD_VALUES),
            source.ConsumeUnicode(2),
        ]
        holder[key] = json.loads(json.dumps(source.PickValueInList(choices)))
    return json.dumps(record)


def check(data):
    try:
        value = tc.loads(damaged(atheris.FuzzedDataProvider(data)))
    except tc.InvalidRecord:
        return
    assert tc.loads(tc.dumps(value)) == value


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=40"], check)
    atheris.Fuzz()
