"""Fuzzes loads with atheris: python tests/fuzz/fuzz_records.py -max_total_time=600"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["trickcore"]):
    import damage

    import trickcore.records  # noqa: F401


def damaged(source):
    """Random bytes are seldom JSON, so most inputs are edits to the structure of a sample."""
    text = source.PickValueInList(damage.SAMPLES)
    how = source.ConsumeIntInRange(0, 7)
    if how == 0:
        start = source.ConsumeIntInRange(0, len(text))
        return (
            text[:start]
            + source.ConsumeBytes(source.ConsumeIntInRange(0, 20))
            + text[start + source.ConsumeIntInRange(0, 20) :]
        )
    record = json.loads(text)
    if how < 4 and "rules" in record:  # alone and with no preset, rules can change and still open
        record = {"format": "trickcore", "version": 3, "kind": "rules", **record["rules"], "preset": None}
    for _ in range(source.remaining_bytes()):  # an edit to an empty record takes no byte
        if source.remaining_bytes():
            damage.edit(record, source.PickValueInList)
    return json.dumps(record)


def check(data):
    damage.opens(damaged(atheris.FuzzedDataProvider(data)))


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=16", "-len_control=0"], check)
    atheris.Fuzz()
