#!/usr/bin/env python3
"""Times each command on a usual job, on ten times the program, and on ten times the suite, on Linux.

Usage: benches/growth.py PLCTEST [COMMAND...]
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

NETWORKS, TESTS = 12, 100
COMMANDS = {
    "inspect": "inspect good.xml",
    "model": "model good.xml",
    "generate": "generate good.xml",
    "run": "run good.xml suite.csv",
    "run --html": "run bad.xml suite.csv --html page.html",
    "coverage": "coverage good.xml suite.csv",
    "mutate": "mutate good.xml suite.csv",
    "localize": "localize bad.xml suite.csv",
    "explain": "explain bad.xml suite.csv",
    "export": "export good.xml suite.csv --format veristand -o rig",
    "check": "check good.xml",
    "diff": "diff good.xml bad.xml",
}


def block(local_id: int, kind: str, pins: dict[str, int], instance: str = "") -> str:
    wires = "".join(f'<variable formalParameter="{pin}">{wire(source)}</variable>' for pin, source in pins.items())
    result = f'<variable formalParameter="{"Q" if instance else "OUT"}"/>'
    return (
        f'<block localId="{local_id}" typeName="{kind}" instanceName="{instance}">{position(local_id)}'
        f"<inputVariables>{wires}</inputVariables><outputVariables>{result}</outputVariables></block>"
    )


def wire(source: int) -> str:
    return f'<connectionPointIn><connection refLocalId="{source}"/></connectionPointIn>'


def position(local_id: int) -> str:
    return f'<position x="{local_id % 10 * 100}" y="{local_id // 10 * 100}"/>'


def network(number: int, count: int, gate: str) -> str:
    """Four blocks: Out := TON((In AND NextIn) OR Speed > limit)."""
    at = 10 * (number + 1)
    values = [f"In{number}", f"In{(number + 1) % count}", "Speed", str(100 + number % 3 * 20), "T#200ms"]
    boxes = [
        f'<inVariable localId="{at + place}">{position(at + place)}<expression>{value}</expression></inVariable>'
        for place, value in enumerate(values)
    ]
    boxes += [
        block(at + 5, gate, {"IN1": at, "IN2": at + 1}),
        block(at + 6, "GT", {"IN1": at + 2, "IN2": at + 3}),
        block(at + 7, "OR", {"IN1": at + 5, "IN2": at + 6}),
        block(at + 8, "TON", {"IN": at + 7, "PT": at + 4}, f"Delay{number}"),
        f'<outVariable localId="{at + 9}">{position(at + 9)}{wire(at + 8)}<expression>Out{number}</expression>',
    ]
    return "".join(boxes) + "</outVariable>\n"


def program(count: int, first_gate: str) -> str:
    def declare(name: str, ty: str) -> str:
        return "".join(f'<variable name="{name}{at}"><type>{ty}</type></variable>' for at in range(count))

    speed = '<variable name="Speed"><type><INT/></type></variable>'
    timers = declare("Delay", '<derived name="TON"/>')
    body = "".join(network(number, count, "AND" if number else first_gate) for number in range(count))
    return (
        '<project xmlns="http://www.plcopen.org/xml/tc6_0201"><types><pous><pou name="Main" pouType="program">'
        f"<interface><inputVars>{speed}{declare('In', '<BOOL/>')}</inputVars>"
        f"<outputVars>{declare('Out', '<BOOL/>')}</outputVars><localVars>{timers}</localVars></interface>"
        f"<body><FBD>{body}</FBD></body></pou></pous></types></project>"
    )


def suite(count: int, tests: int) -> str:
    chance = random.Random(0)
    rows = [["test-id", "hold-scans", "Speed", *(f"In{at}" for at in range(count))]]
    for test in range(tests):
        for _ in range(3):
            bits = [chance.randint(0, 1) for _ in range(count)]
            rows.append([str(cell) for cell in [test, chance.randint(1, 5), chance.randint(0, 160), *bits]])
    return "".join(",".join(row) + "\n" for row in rows)


def measure(plctest: str, line: str, folder: Path) -> str:
    flags = [] if line.startswith("inspect") else ["--cycle", "100ms", "--jobs", "1"]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([plctest, *line.split(), *flags], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    return f"{usage.ru_utime + usage.ru_stime:.2f} ({usage.ru_maxrss >> 10})" + (f" exit {code}" if code > 1 else "")


def main(plctest: str, *chosen: str) -> None:
    plctest = str(Path(plctest).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        folders = []
        for count, tests in [(NETWORKS, TESTS), (10 * NETWORKS, TESTS), (NETWORKS, 10 * TESTS)]:
            folders.append(folder := Path(scratch, f"{count}-{tests}"))
            folder.mkdir()
            (folder / "good.xml").write_text(program(count, "AND"))
            (folder / "bad.xml").write_text(program(count, "OR"))
            (folder / "suite.csv").write_text(suite(count, tests))
            measure(plctest, "run good.xml suite.csv --record suite.csv", folder)
        print("| CPU-s (MiB) | Usual | 10 × the program | 10 × the suite |\n|---|--:|--:|--:|")
        for name in chosen or COMMANDS:
            used = folders if "suite" in COMMANDS[name] else folders[:2]
            cells = [measure(plctest, COMMANDS[name], folder) for folder in used]
            print(f"| `{name}` | {' | '.join((cells + [''])[:3])} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
