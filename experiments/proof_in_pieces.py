#!/usr/bin/env python3
"""Measures what one proof costs in one go, in short calls, under kills, and split into parts that run in turn.

    experiments/proof_in_pieces.py PUZZLE [--trials slices,kills,split] [--parts 16] [OPTIONS OF fewsteps run]

All runs use one thread, and all times are CPU times. Each outcome must pass `verify --strict`. FEWSTEPS is the program.
"""

import argparse
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

PROGRAM = os.environ.get("FEWSTEPS", str(Path(__file__).resolve().parent.parent / "build" / "fewsteps"))
STANDING = "SELECT length, lower_bound, status = 'optimal' AND has_grounds FROM best"
SPLIT_SECONDS = 10
ENDLESS = ["--total", "1000h"]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fewsteps(*words: object) -> float:
    before = children_seconds()
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"fewsteps {words[0]} failed:\n{done.stdout[-500:]}{done.stderr[-500:]}")
    return children_seconds() - before


def standing(database: Path) -> tuple[int, int, bool]:
    """The length, the bound, and whether the proof is whole."""
    if not database.exists():
        return 0, 0, False
    with closing(sqlite3.connect(database)) as connection:
        try:
            row = connection.execute(STANDING).fetchone()
        except sqlite3.OperationalError:  # Killed before its first commit.
            row = None
    return (row[0], row[1], bool(row[2])) if row else (0, 0, False)


class Trials:
    def __init__(self, folder: Path, run: list[str]) -> None:
        self.folder = folder
        self.run = ["run", *run, "--threads", "1", "--db"]
        start = time.monotonic()
        self.whole = fewsteps(*self.run, folder / "whole.db", *ENDLESS)
        self.by_the_clock = time.monotonic() - start
        self.length = standing(folder / "whole.db")[0]
        print(f"in one go: {self.length} steps in {self.whole:.1f} s", flush=True)

    def report(self, database: Path, what: str, seconds: float) -> None:
        if standing(database) != (self.length, self.length, True):
            sys.exit(f"{what}: ended with {standing(database)}")
        checking = fewsteps("verify", "--strict", "--threads", 1, "--db", database)
        print(f"{what}: {seconds:.1f} s, {seconds / self.whole:.2f} times as much; checked in {checking:.1f} s",
              flush=True)

    def slices(self) -> None:
        database = self.folder / "slices.db"
        calls: list[float] = []
        while not standing(database)[2]:
            calls.append(fewsteps(*self.run, database, "--total", self.by_the_clock / 6))
        self.report(database, f"{len(calls)} calls of a sixth", sum(calls))

    def kills(self) -> None:
        database = self.folder / "kills.db"
        before = children_seconds()
        chance = random.Random(1)
        kills = 0
        while kills < 30 and not standing(database)[2]:
            with subprocess.Popen([PROGRAM, *self.run, str(database), *ENDLESS], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as process:
                try:
                    process.wait(chance.uniform(0, self.by_the_clock / 25))
                except subprocess.TimeoutExpired:
                    process.kill()
                    kills += 1
        fewsteps(*self.run, database, *ENDLESS)
        self.report(database, f"{kills} kills", children_seconds() - before)

    def split(self, count: int) -> None:
        database = self.folder / "split.db"
        parts = [self.folder / "parts" / f"{number}.db" for number in range(count)]
        start = fewsteps(*self.run, database, "--total", self.by_the_clock / 20)
        splitting: list[float] = []
        merging = 0.0
        rounds: list[list[float]] = []
        while not standing(database)[2]:
            splitting.append(fewsteps("split", "--db", database, count, self.folder / "parts", "--threads", 1,
                                      "--time", SPLIT_SECONDS))
            rounds.append([fewsteps(*self.run, part, *ENDLESS) for part in parts])
            merging += fewsteps("merge", "--db", database, *parts)
            print(f"  to a bound of {standing(database)[1]}: parts of {min(rounds[-1]):.2f} to "
                  f"{max(rounds[-1]):.2f} s, {sum(rounds[-1]):.1f} s in all", flush=True)
        total = start + sum(splitting) + merging + sum(sum(times) for times in rounds)
        self.report(database, f"{count} parts in {len(rounds)} rounds", total)
        longest = sum(max(times) for times in rounds)
        print(f"  the longest parts took {longest:.1f} s, {longest / total:.1%} of that; the start {start:.1f} s; "
              f"split {sum(splitting):.1f} s; merge {merging:.1f} s")
        # Merging grows with the parts, and splitting too, up to its --time. A part is taken to cost at least what the
        # shortest did.
        for machines in (count, 16 * count):
            waiting = sum(min(times) + (max(times) - min(times)) * count / machines for times in rounds)
            dealing = sum(min(seconds * machines / count, max(seconds, SPLIT_SECONDS)) for seconds in splitting)
            wall = start + dealing + merging * machines / count + waiting
            print(f"  on {machines} machines: about {wall:.1f} s, {self.whole / wall:.1f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     allow_abbrev=False)
    parser.add_argument("--trials", default="slices,kills,split")
    parser.add_argument("--parts", type=int, default=16)
    arguments, run = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), run)
        known: dict[str, Callable[[], None]] = {
            "slices": trials.slices, "kills": trials.kills, "split": lambda: trials.split(arguments.parts)}
        for name in arguments.trials.split(","):
            known[name]()


if __name__ == "__main__":
    main()
