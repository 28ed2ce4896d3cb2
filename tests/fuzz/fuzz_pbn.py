"""Fuzzes the PBN reader with atheris: python tests/fuzz/fuzz_pbn.py -max_total_time=600"""

import random
import sys

import atheris

with atheris.instrument_imports(include=["trickcore"]):
    from damage_pbn import check, damaged


def check_bytes(data):
    source = atheris.FuzzedDataProvider(data)
    text = damaged(random.Random(source.ConsumeUInt(4)))
    while source.remaining_bytes():
        place = source.ConsumeIntInRange(0, len(text))
        text = text[:place] + source.ConsumeUnicode(4) + text[place + source.ConsumeIntInRange(0, 4) :]
    check(text)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=64"], check_bytes)
    atheris.Fuzz()
