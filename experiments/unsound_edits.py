#!/usr/bin/env python3
"""Makes edits that would let a search claim too much, one at a time in a copy of the tree. Each must fail a test."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Edit(NamedTuple):
    name: str
    file: str
    old: str
    new: str
    program: str
    tests: str


EDITS = [
    Edit(
        "a rule without moves",
        "src/techniques/chains/forcing.cpp",
        "{ builder.family_for<ForcingMoves>(rule); }",
        "{ (void)rule, (void)builder; }",
        "strategies",
        "Proofs.ForcingShortensAPathOfTabling",
    ),
    Edit(
        "steps in the place of moves for stuck",
        "src/search/stuck.cpp",
        "moves.play_targets(problem.root(), CandidateSet::all())",
        "[&] { State at = problem.root(); for (std::vector<BareStep> all;"
        " !(all = moves.finder().bare_steps(at)).empty();) at = moves.finder().after(at, all.front().eliminations);"
        " return at; }()",
        "strategies",
        "Stuck.*",
    ),
    Edit(
        "a landmark kept after the deadline",
        "src/landmarks/brancher.cpp",
        "if (is_too_late() || (!verdict.excluded",
        "if ((!verdict.excluded",
        "strategies",
        "Claims.NoLandmarkIsKeptOnceTheDeadlineHasPassed",
    ),
    Edit(
        "strict whips as moves",
        "src/techniques/chains/whip.cpp",
        "moves.allow_whips(length)",
        "moves.allow_test([&finder = builder.setting().finder, rule](const State& state, const CandidateSet& among) {"
        " CandidateSet found; finder.find(rule, state, among, [&](auto& step, auto) { found |= step.eliminations; });"
        " return found; })",
        "techniques",
        "Moves.OutlastAWhipThatBreaks",
    ),
    Edit(
        "only the step that removes most, as if steps were monotone",
        "src/techniques/moves/relaxation.cpp",
        "  return steps;\n",
        "  steps.resize(std::min<size_t>(steps.size(), 1));\n  return steps;\n",
        "techniques",
        "Moves*WhatAStep*",
    ),
    Edit(
        "a cancelled loop taken for a finished one",
        "src/path/claim.h",
        "open_ == 0 && ",
        "",
        "strategies",
        "Checklist.*",
    ),
    Edit(
        "a spine that is dropped a round too soon",
        "src/techniques/chains/spine_search.cpp",
        "!prunes || needed <= room",
        "!prunes || needed < room",
        "techniques",
        "*EverySpine*",
    ),
]


def passes(tree: Path, edit: Edit) -> bool:
    program = f"{edit.program}_tests"
    subprocess.run(["ninja", "-C", str(tree / "build"), program], check=True, stdout=subprocess.DEVNULL)
    tests = [str(tree / "build" / "tests" / program), f"--gtest_filter={edit.tests}", "--gtest_fail_fast"]
    return subprocess.run(tests, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only see that each edit still fits the source")
    check_only = parser.parse_args().check
    stale = [edit for edit in EDITS if (ROOT / edit.file).read_text().count(edit.old) != 1]
    for edit in stale:
        print(f"{edit.name}: no longer fits {edit.file}")
    if stale or check_only:
        return 1 if stale else 0

    survivors = 0
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / "tree"
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns("build*", ".git"))
        configure = ["cmake", "-S", str(tree), "-B", str(tree / "build"), "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON"]
        subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
        for edit in EDITS:
            source = (tree / edit.file).read_text()
            (tree / edit.file).write_text(source.replace(edit.old, edit.new))
            survives = passes(tree, edit)
            (tree / edit.file).write_text(source)
            print(f"{edit.name}: {'PASSES ITS TESTS' if survives else 'fails ' + edit.tests}", flush=True)
            survivors += survives
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
