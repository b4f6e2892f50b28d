"""Prints the table of `docs/mutation.md`: how good each kind of suite is, and what it costs on a rig.

    python3 benches/suites.py target/release/plctest RESULTS.jsonl

It measures the samples and, with `PLCTEST_REFERENCE`, every corpus POU that runs and has an input. Each result is
added to RESULTS.jsonl as it comes, and a POU that is there already is not measured again.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

Json = dict[str, Any]

KINDS = {
    "Random": [],
    "Base choice": ["--algorithm", "base-choice"],
    "t = 2, `--one-row`": ["--one-row"],
    "t = 2": [],
    "t = 3": ["-t", "3"],
    "`--goal coverage`": ["--goal", "coverage"],
    "`--goal mutants`": ["--goal", "mutants"],
}
AIMED = "`--goal mutants`"


@dataclass
class Pou:
    group: str
    name: str
    arguments: list[str]


class Tool:
    def __init__(self, binary: Path, pou: Pou, limit: str) -> None:
        self.binary, self.pou, self.limit = binary, pou, limit

    def __call__(self, command: str, *more: str | Path) -> Json:
        words = [self.binary, command, *self.pou.arguments, *more, "--json", "--jobs", "1", "--time-limit", self.limit]
        document: Json = json.loads(subprocess.run(words, capture_output=True, check=False).stdout)
        return document


def pous() -> Iterator[Pou]:
    for path in sorted((Path(__file__).parent.parent / "plc-samples").iterdir()):
        if path.suffix in (".xml", ".st"):
            yield Pou("Samples", path.name, [str(path)])
    if reference := os.environ.get("PLCTEST_REFERENCE"):
        corpus = Path(reference, "corpus")
        with (corpus / "POUS.csv").open(encoding="utf-8") as index:
            for row in csv.DictReader(index):
                if row["self_contained"] == "yes" and row["pou"]:
                    yield Pou("Corpus", f"{row['file']}:{row['pou']}", [str(corpus / row["file"]), "--pou", row["pou"]])


def draw(parameter: Json, ends: list[str] | None, chance: random.Random) -> str:
    """Any number of a range, else any of the listed values."""
    if ends and parameter["type"] in ("REAL", "LREAL"):
        share = chance.random()
        return f"{float(ends[0]) * share + float(ends[1]) * (1 - share):.6e}"
    if ends and all(end.lstrip("-").isdigit() for end in ends):
        return str(chance.randint(int(ends[0]), int(ends[1])))
    return str(chance.choice(parameter["values"]))


def write_random(model: Json, like: Path, path: Path) -> None:
    """The tests, steps and holds of another suite, with each input drawn anew."""
    chance = random.Random(0)
    parameters = {parameter["name"]: parameter for parameter in model["parameters"]}
    ranges = {reduction["parameter"]: reduction["range"] for reduction in model["reductions"]}

    def cell(heading: str, old: str) -> str:
        if heading.startswith("expect:") or not old:
            return ""
        if heading in parameters:
            return draw(parameters[heading], ranges.get(heading), chance)
        bits = sum(f"{heading}.{bit}" in parameters for bit in range(64))
        return str(chance.getrandbits(bits)) if bits else old

    with like.open(encoding="utf-8", newline="") as source, path.open("w", encoding="utf-8", newline="") as target:
        header, *rows = csv.reader(source)
        csv.writer(target).writerows(
            [header, *([cell(*pair) for pair in zip(header, row, strict=True)] for row in rows)]
        )


def judge(tool: Tool, suite: Path, mutants: int) -> Json | None:
    kills, coverage = tool("mutate", suite, "--no-proofs"), tool("coverage", suite, "--gaps", "0", "-t", "1")
    if "killed" not in kills or kills["stopped"] or not coverage.get("structure") or coverage["stopped"]:
        return None
    criteria = [tally for tally in coverage["structure"].values() if isinstance(tally, dict)]
    shares = [tally["percent"] for tally in criteria if tally["percent"] is not None]
    with suite.open(encoding="utf-8", newline="") as source:
        holds = [int(row["hold-scans"]) for row in csv.DictReader(source)]
    return {
        "killed": kills["killed"],
        "mutants": mutants,
        "coverage": mean(shares) if shares else 100.0,
        "steps": len(holds),
        "seconds": sum(holds) * kills["cycle"]["nanoseconds"] / 1e9,
    }


def measure(tool: Tool, folder: Path) -> Json:
    """The figures of each kind of suite, or why there are none."""
    aimed = tool("generate", *KINDS[AIMED], "-o", folder / "aimed.csv")
    if aimed["status"] == "bad-input":
        return {"left_out": "it has no input, or cannot run"}
    if not aimed.get("goals"):
        return {"left_out": "the time limit"}
    mutants = aimed["goals"]["goals"] - aimed["goals"]["unreachable"]
    if mutants == 0:
        return {"left_out": "it has no mutant to kill"}
    figures = {}
    for kind, flags in KINDS.items():
        suite = folder / ("aimed.csv" if kind == AIMED else "suite.csv")
        if kind == "Random":
            write_random(aimed, folder / "aimed.csv", suite)
            tool("run", suite, "--record", suite)
        elif kind != AIMED:
            is_small = kind == "t = 3" and len(aimed["parameters"]) - len(aimed["held_out"]) < 3
            suite.unlink()
            tool("generate", *([] if is_small else flags), "-o", suite)
        figures[kind] = judge(tool, suite, mutants) if suite.exists() else None
        if figures[kind] is None:
            return {"left_out": "the time limit, or a suite that checks nothing"}
    return {"figures": figures, "stopped": bool(aimed["stopped"])}


def table(results: list[Json]) -> Iterator[str]:
    yield "| POUs | Suite | Mutants killed | Structural coverage | Steps | Rig time |"
    yield "|---|---|---|---|---|---|"
    for group in dict.fromkeys(result["group"] for result in results):
        measured = [result["figures"] for result in results if result["group"] == group and "figures" in result]
        for kind in KINDS if measured else []:
            own = [figures[kind] for figures in measured]
            killed, mutants = (sum(it[key] for it in own) for key in ("killed", "mutants"))
            steps, seconds = (sorted(it[key] for it in own)[len(own) // 2] for key in ("steps", "seconds"))
            cells = [f"{100 * killed / mutants:.1f}%", f"{mean(it['coverage'] for it in own):.1f}%", f"{steps:,}"]
            yield f"| {group} ({len(own)}) | {kind} | {' | '.join(cells)} | {seconds:,.1f} s |"
    reasons = [result["left_out"] for result in results if "left_out" in result]
    yield from (f"Left out, {reason}: {reasons.count(reason)}" for reason in sorted(set(reasons)))
    yield f"Aimed suites that the time limit cut short: {sum(bool(result.get('stopped')) for result in results)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--corpus-limit", default="10s", help="the time limit of each command for a corpus POU")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth POU of OSCAT")
    options = parser.parse_args()
    options.results.touch()
    results = [json.loads(line) for line in options.results.read_text(encoding="utf-8").splitlines()]
    known = {result["pou"] for result in results}
    for number, pou in enumerate(pous()):
        if pou.name in known or "oscat" in pou.name.lower() and number % options.every:
            continue
        tool = Tool(options.binary, pou, "10m" if pou.group == "Samples" else options.corpus_limit)
        with tempfile.TemporaryDirectory() as folder:
            results.append({"pou": pou.name, "group": pou.group, **measure(tool, Path(folder))})
        with options.results.open("a", encoding="utf-8") as log:
            print(json.dumps(results[-1]), file=log)
    print("\n".join(table(results)))


if __name__ == "__main__":
    main()
