"""Edits to a PBN file, for the fuzzer and for the test suite."""

from trickcore import pbn

BOARD = r"""% PBN 2.1
[Event "The \"Spring\" Cup; day {1}"]
{a club game}
[Board "2"]
[Site "##Rome"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]
[Declarer "S"]
[Contract "2S"]
[Result "8"]
[Auction "E"]
Pass 1S! X $2 2S =1=
{East thought

for long} AP
[Note "1:weak"]
[Play "W"]
HA =1= H8 H5 H2
HK H9 H6 H3
C5 C2 CA -
* ; claimed
[Note "1:top of a sequence"]
[ScoreTable "Names\12L;Score_NS\5R"]
"Ann; Bo" 110
Cy        -50
"""
PIECES = [
    *'[]{}";%\\#*-+=$^!?:. \n\r\x00\ud800',
    "##",
    "\n\n",
    "AP",
    "XX",
    "7NT",
    "10",
    "Pass",
    *BOARD.split(),
]


def damaged(rng):
    parts = (BOARD + "\n" + BOARD).splitlines(keepends=True)
    for _ in range(rng.randint(1, 4)):
        place, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        line, start = parts[place], rng.randrange(len(parts[place]) + 1)
        edited = line[:start] + rng.choice(["", *PIECES]) + line[start + rng.randrange(4) :]
        parts[place] = rng.choice([edited, edited, "", parts[other]])
    return "".join(parts)


def check(text):
    """Whatever is read must be written, and read again as the same games."""
    errors = []
    boards = pbn.loads(text, errors.append)
    assert all(len(str(error)) < 300 and str(error).isprintable() for error in errors)
    again = pbn.loads(pbn.dumps(boards))
    assert [board.game for board in again] == [board.game for board in boards]
    return "refused" if errors else "read"
