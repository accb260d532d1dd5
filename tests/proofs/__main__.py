"""Proves the kernels, or those of the builds that have all the given words.

python -m tests.proofs [BOARD] [PRESET] [FIELD]
"""

import sys

from tests.proofs.builds import BUILDS, verdicts


def main(*words):
    builds = [build for build in BUILDS if set(words) <= set(build)]
    if not builds:
        return f"no build is {' '.join(words)}; the first is {' '.join(BUILDS[0])}"
    complaints = []
    for board, preset, field in builds:
        for entry, complaint in verdicts(board, preset, field):
            verdict = f"NOT PROVED: {complaint}" if complaint else "proved"
            print(f"{board:9}{preset:9}{field:15}{entry.kernel:5}{entry.function:32}{verdict}")
            complaints.append(complaint)
    print(f"{complaints.count(None)} of {len(complaints)} proved, each with every aliasing")
    return int(any(complaints))


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(main(*sys.argv[1:]))
