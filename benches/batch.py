#!/usr/bin/env python3
"""Times `plctest batch` on variants of the samples, on Linux.

Usage: benches/batch.py PLCTEST PROGRAMS [OPTION...]
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "plc-samples"


def variant(text: str, number: int) -> str:
    """Gives each POU another name, and each time in seconds another length."""
    declared = re.findall(r'<pou name="(\w+)"|^(?:PROGRAM|FUNCTION_BLOCK|FUNCTION) (\w+)', text, re.MULTILINE)
    names = "|".join(xml or st for xml, st in declared)
    text = re.sub(rf"\b({names})\b", rf"\g<1>{number}", text)
    return re.sub(r"\bT#(\d+)s\b", lambda found: f"T#{int(found[1]) * 1000 + number}ms", text)


def peak_kibibytes(pid: int) -> int:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def measure(label: str, command: list[str]) -> None:
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, peak_kibibytes(process.pid))
        time.sleep(0.01)
    wall, after = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    memory = f"parent {peak >> 10} MiB, largest process {after.ru_maxrss >> 10} MiB"
    print(f"{label}: exit {process.returncode}, {wall:.2f} s, {cpu:.2f} CPU-s, {memory}")


def main(plctest: str, programs: str, *options: str) -> None:
    samples = sorted(path for path in SAMPLES.iterdir() if path.suffix in (".xml", ".st"))
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "programs"), Path(scratch, "out")
        folder.mkdir()
        for number in range(int(programs)):
            sample = samples[number % len(samples)]
            text = variant(sample.read_text(encoding="utf-8"), number)
            (folder / f"{sample.stem}{number}{sample.suffix}").write_text(text, encoding="utf-8")
        command = [plctest, "batch", str(folder), "-o", str(out), "--time-limit", "2h", *options]
        measure("first run", command)
        measure("second run", command)
        if (out / "summary.json").exists():
            print(json.loads((out / "summary.json").read_text())["totals"])


if __name__ == "__main__":
    main(*sys.argv[1:])
