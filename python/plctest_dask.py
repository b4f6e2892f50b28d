#!/usr/bin/env python3
"""Runs the work list of `plctest batch` on Dask, with no shared disk.

plctest makes the list and judges the results. This only carries files: each job goes to a worker with the files that
it reads, runs there as a shard of one job, and comes back as files that `plctest merge` checks and takes in.
"""

import argparse
import contextlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import cloudpickle
from dask.delayed import delayed
from distributed import Client, Future, LocalCluster, wait

WORK_LIST = "work-list.json"
RESULTS = "programs"
LIBRARY = "../lib-"

BAD_INPUT = 2
INTERRUPTED = 130

# A driver that is killed loses at most the results of so many seconds.
MERGE_INTERVAL = 5.0
CONNECT_TIMEOUT = 30

# Compressed contents, by their names from a folder.
Files = dict[str, bytes]


class DriverError(Exception):
    """What ends the run, or one job, with a message for the user."""


@dataclass(frozen=True)
class Plan:
    work_list: bytes
    # The names of the files that each job to do reads, by its place in the list, from 1.
    inputs: dict[int, list[str]]
    jobs: int
    folder: Path
    libraries: list[Path]
    time_limit: float
    program_memory: int
    memory: int

    def locate(self, name: str) -> Path:
        if not name.startswith(LIBRARY):
            return self.folder / name
        number, rest = name.removeprefix(LIBRARY).split("/", 1)
        return self.libraries[int(number) - 1] / rest


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(command: Sequence[str | Path], **streams: Any) -> subprocess.CompletedProcess[bytes]:
    """The command's stdin stays open while this process lives, which `--end-with-stdin` relies on."""
    reading, writing = os.pipe()
    try:
        return subprocess.run(command, stdin=reading, check=False, **streams)
    except OSError as error:
        raise DriverError(f"cannot start `{command[0]}`: {error.strerror}") from None
    finally:
        os.close(reading)
        os.close(writing)


def call_for_json(command: Sequence[str | Path], *, quiet: bool) -> dict[str, Any]:
    """The document of a command that got as far as its rows."""
    done = call([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE if quiet else None)
    try:
        document: dict[str, Any] = json.loads(done.stdout)
    except ValueError:
        raise DriverError(f"`{command[0]}` ended with status {done.returncode} and no result") from None
    if "programs" not in document and quiet:
        raise DriverError("; ".join(problem["message"] for problem in document["diagnostics"]))
    return document


def unpack(files: Files, folder: Path, inside: Path) -> None:
    for name, content in files.items():
        path = Path(os.path.normpath(folder / name))
        if not path.is_relative_to(inside):
            raise DriverError(f"`{name}` leads out of its folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.decompress(content))


def run_job(plctest: str, shard: str, memory: int, work_list: bytes, inputs: Files) -> Files:
    """Runs on a worker, in a scratch folder."""
    with tempfile.TemporaryDirectory(prefix="plctest-") as scratch:
        programs, out = Path(scratch, "in", "programs"), Path(scratch, "out")
        programs.mkdir(parents=True)
        unpack(inputs, programs, inside=programs.parent)
        unpack({WORK_LIST: work_list}, out, inside=out)
        # The job has a time limit of its own, and the driver keeps that of the whole.
        limits = ["--jobs", "1", "--memory-limit", str(memory), "--time-limit", "1y", "--end-with-stdin"]
        call_for_json([plctest, "batch", programs, "-o", out, "--planned", "--shard", shard, *limits], quiet=True)
        paths = (path for path in (out / RESULTS).rglob("*") if path.is_file())
        return {str(PurePosixPath(path.relative_to(out))): zlib.compress(path.read_bytes()) for path in paths}


def read_plan(document: dict[str, Any], folder: Path, out: Path) -> Plan:
    work_list = (out / WORK_LIST).read_bytes()
    jobs, run = json.loads(work_list)["jobs"], document["this_run"]

    def inputs(job: dict[str, Any]) -> list[str]:
        task = job["task"]
        names = [job["file"], *task["libraries"], task["model"], task["suite"], task["signals"]]
        return [name for name in names if name is not None]

    return Plan(
        work_list=work_list,
        inputs={place: inputs(jobs[place - 1]) for place in run["to_do"]},
        jobs=len(jobs),
        folder=folder,
        libraries=[Path(library) for library in run["libraries"]],
        time_limit=run["time_limit_ms"] / 1000,
        program_memory=document["options"]["program_memory_limit"],
        memory=run["memory_limit"],
    )


@contextlib.contextmanager
def connect(scheduler: str | None, workers: int | None, plan: Plan) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        cluster: str | LocalCluster
        if scheduler is None:
            wanted = workers or os.cpu_count() or 1
            cluster = stack.enter_context(
                LocalCluster(
                    host="127.0.0.1",
                    dashboard_address=None,
                    # Even with no dashboard the scheduler opens a port for HTTP, and warns if the usual one is taken.
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
                    n_workers=max(1, min(wanted, len(plan.inputs), plan.memory // plan.program_memory)),
                    threads_per_worker=1,
                    memory_limit=None,
                    silence_logs=logging.ERROR,
                )
            )
        else:
            cluster = scheduler
        try:
            client = Client(cluster, timeout=CONNECT_TIMEOUT)
        except (OSError, ValueError) as error:
            raise DriverError(f"cannot reach the scheduler `{cluster}`: {error}") from None
        with client:
            yield client


def submit(client: Client, plan: Plan, plctest: str) -> dict[Future[Files], int]:
    # The workers need not have this file.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    # Files are nodes of the graph, not scattered: Dask can then hand them out again when a worker is lost.
    names = {name for names in plan.inputs.values() for name in names}
    contents = {name: delayed(zlib.compress(plan.locate(name).read_bytes())) for name in names}
    work_list = delayed(zlib.compress(plan.work_list))
    jobs = [
        delayed(run_job)(
            plctest, f"{place}/{plan.jobs}", plan.program_memory, work_list, {name: contents[name] for name in names}
        )
        for place, names in plan.inputs.items()
    ]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return dict(zip(client.compute(jobs), plan.inputs, strict=True))


class Inbox:
    """A part of the batch that gathers results until `plctest merge` takes them in."""

    def __init__(self, plctest: str, plan: Plan, folder: Path, out: Path) -> None:
        self.command: list[str | Path] = [plctest, "merge", folder, "-o", out]
        self.results = folder / RESULTS
        (folder / WORK_LIST).write_bytes(plan.work_list)

    def add(self, files: Files) -> None:
        unpack(files, self.results.parent, inside=self.results)

    def merge(self) -> None:
        for problem in call_for_json(self.command, quiet=True)["diagnostics"]:
            say(f"{problem['severity']}: {problem['message']}")
        shutil.rmtree(self.results, ignore_errors=True)


def gather(pending: dict[Future[Files], int], inbox: Inbox, deadline: float) -> bool:
    """Whether no job failed to run. One that did stays unfinished, so the next run tries it again."""
    total, merged, all_ran = len(pending), time.monotonic(), True
    while pending and time.monotonic() < deadline:
        with contextlib.suppress(TimeoutError):
            wait(list(pending), timeout=max(0.01, min(1.0, deadline - time.monotonic())))
        for future in [future for future in pending if future.done()]:
            try:
                # A result that is lost with its worker just now is made again, which may take long.
                inbox.add(future.result(timeout=MERGE_INTERVAL))
            except TimeoutError:
                continue
            except Exception as error:  # noqa: BLE001 - whatever a worker raises costs one job.
                say(f"error: job {pending[future]} did not run: {error or type(error).__name__}")
                all_ran = False
            del pending[future]
            future.release()
        if pending and time.monotonic() - merged > MERGE_INTERVAL and inbox.results.exists():
            inbox.merge()
            merged = time.monotonic()
            say(f"testing: {total - len(pending)} of {total}")
    say(f"testing: {total - len(pending)} of {total}")
    if pending:
        say("Stopped by the time limit; the same command carries on")
    return all_ran


def parse(arguments: Sequence[str] | None) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="plctest-dask",
        usage="%(prog)s DIR -o OUT [OPTIONS]",
        description="Runs `plctest batch` on Dask. Every other option is that of `plctest batch`.",
        epilog="Example:\n  plctest-dask train -o results -t 3 --scheduler tcp://scheduler:8786",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("dir", metavar="DIR", type=Path, help="the folder of the programs; it comes first")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help="the folder for the results")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler [default: a local cluster]")
    parser.add_argument("--jobs", metavar="N", type=int, help="the workers of the local cluster [default: one a core]")
    parser.add_argument("--plctest", metavar="PATH", default="plctest", help="the program, if it is not on the PATH")
    parser.add_argument("--worker-plctest", metavar="PATH", help="the program on the workers [default: as --plctest]")
    parser.add_argument("--json", action="store_true", help="print one JSON document on stdout")
    flags, rest = parser.parse_known_args(arguments)
    for flag in ("--shard", "--plan", "--planned"):
        if flag in (argument.split("=")[0] for argument in rest):
            parser.error(f"{flag} is not for this driver, which splits the work itself")
    return flags, rest


def drive(flags: argparse.Namespace, options: list[str]) -> int:
    start = time.monotonic()
    document = call_for_json([flags.plctest, "batch", flags.dir, "-o", flags.output, "--plan", *options], quiet=False)
    if "programs" not in document:
        if flags.json:
            print(json.dumps(document, indent=2))
        return int(document["exit_code"])
    plan, status = read_plan(document, flags.dir, flags.output), None
    # A worker has a working directory of its own.
    on_workers = flags.worker_plctest or (
        str(Path(flags.plctest).absolute()) if os.path.dirname(flags.plctest) else flags.plctest
    )
    with tempfile.TemporaryDirectory(prefix="plctest-") as scratch:
        inbox = Inbox(flags.plctest, plan, Path(scratch), flags.output)
        try:
            if plan.inputs:
                with connect(flags.scheduler, flags.jobs, plan) as client:
                    if not gather(submit(client, plan, on_workers), inbox, start + plan.time_limit):
                        status = BAD_INPUT
        except KeyboardInterrupt:
            status = INTERRUPTED
        except (DriverError, OSError) as error:
            say(f"error: {error}")
            status = BAD_INPUT
        merged = call([*inbox.command, *(["--json"] if flags.json else [])])
    return status or merged.returncode


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return drive(*parse(arguments))
    except (DriverError, OSError) as error:
        say(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
