"""Runs the driver as a user does. Every cluster here listens on 127.0.0.1 only, and has no dashboard."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

DRIVER = Path(__file__).with_name("plctest_dask.py")
PLCTEST = os.environ.get("PLCTEST", str(DRIVER.parent.parent / "target" / "debug" / "plctest"))

GATE = "FUNCTION Gate : BOOL VAR_INPUT a, b : BOOL; END_VAR Gate := a AND b; END_FUNCTION"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "train").mkdir()
    (tmp_path / "gate.st").write_text(GATE)
    for car in range(5):
        (tmp_path / "train" / f"car{car}.st").write_text(
            f"""FUNCTION_BLOCK Car{car}
                VAR_INPUT shut, locked : BOOL; speed : INT; END_VAR VAR_OUTPUT go : BOOL; END_VAR
                go := Gate(shut, locked) AND speed < {10 + car};
                END_FUNCTION_BLOCK"""
        )
    (tmp_path / "train" / "car0.csv").write_text("shut,locked,speed,expect:go\n1,1,0,1\n")
    (tmp_path / "train" / "plctest.toml").write_text('lib = ["../gate.st"]\n')
    return tmp_path


def driver(*options):
    return [sys.executable, DRIVER, "train", "-o", "dask", "--plctest", PLCTEST, *options]


def run(command, folder, status):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == status, done.stderr
    return done


def assert_same_as_a_local_run(folder, status, *options):
    run([PLCTEST, "batch", "train", "-o", "local", *options], folder, status)

    def results(out):
        paths = [*(folder / out).rglob("*.csv"), folder / out / "junit.xml"]
        return {path.relative_to(folder / out): path.read_bytes() for path in paths}

    assert len(results("local")) == 7
    assert results("dask") == results("local")


def test_a_local_cluster_gives_the_same_suites_and_a_second_run_does_nothing(folder):
    (folder / "train" / "broken.xml").write_text("<project><types>")
    process = subprocess.Popen(driver("-t", "3", "--jobs", "1"), cwd=folder, stdout=subprocess.DEVNULL)
    hosts = set()
    while process.poll() is None:
        hosts |= listening_hosts(process.pid)
        time.sleep(0.2)
    assert (process.returncode, hosts) == (2, {"127.0.0.1"})
    assert_same_as_a_local_run(folder, 2, "-t", "3")

    again = json.loads(run(driver("-t", "3", "--json"), folder, 2).stdout)
    assert (again["this_run"]["made"], again["this_run"]["kept"]) == (0, 5)


def listening_hosts(pid):
    try:
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        sockets = [socket for process in family for socket in process.net_connections("inet")]
    except psutil.Error:
        return set()
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        n_workers=2,
        threads_per_worker=1,
    ) as cluster:
        yield cluster


def test_a_worker_with_no_plctest_leaves_the_jobs_unfinished(folder, cluster):
    command = driver("--scheduler", cluster.scheduler_address, "--worker-plctest", str(folder / "absent"))
    assert "job 1 did not run: cannot start" in run(command, folder, 2).stderr
    assert json.loads((folder / "dask" / "summary.json").read_text())["totals"]["unfinished"] == 5


def test_a_run_that_loses_a_worker_gives_the_same_suites(folder, cluster):
    # The third job kills the worker that runs it, once.
    wrapper = folder / "fatal"
    wrapper.write_text(
        f"""#!/bin/sh
        case "$*" in *3/5*) cd '{folder}' && mkdir struck && echo $PPID > struck/pid && kill -9 $PPID && exit;; esac
        exec '{PLCTEST}' "$@"
        """
    )
    wrapper.chmod(0o755)
    with Client(cluster) as client:
        workers = client.run(os.getpid).values()
    run(driver("--scheduler", cluster.scheduler_address, "--worker-plctest", str(wrapper)), folder, 0)
    assert int((folder / "struck" / "pid").read_text()) in workers
    assert_same_as_a_local_run(folder, 0)


def test_bad_options_end_before_any_cluster_starts(folder):
    assert "expected a number from 1 to 6" in run(driver("-t", "9"), folder, 2).stderr
    assert not (folder / "dask").exists()
