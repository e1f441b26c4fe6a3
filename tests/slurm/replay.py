#!/usr/bin/env python3
"""Replays transcripts of Slurm's commands, and reports each line that now gives something else.

  replay.py jobdeck PROGRAM FILE...   on a practice cluster
  replay.py slurm FILE...             on real Slurm, in the root that JOBDECK_ORACLE names
  replay.py record FILE...            the same, and writes what Slurm says into the files

Each file gets a new cluster: tests/cases/lab.conf, or lab-enforced.conf if the file's name starts with "enforced".
Every user is root there, since Slurm treats root's holds and listings in a way of its own. A file has these lines:

  == TITLE     starts a scenario, with an empty queue
  $ COMMAND    a line for bash; `id NAME` gives the id of the last job of that name
  ~ COMMAND    the same, but tried again until the cluster has settled
  | TEXT       its standard output
  ! TEXT       its standard error
  ? CODE       its exit code, unless that is 0
"""

import contextlib
import difflib
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
SKIPPED = 77
SETTLING_SECONDS = float(os.environ.get("SETTLING_SECONDS", 30))
PRELUDE = 'id() { squeue -h -t all -n "$1" -o %F | sort -n | tail -n 1; }; '
# Slurm's pauses between passes change when it acts, not what it does.
EAGER = "SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0"
MASKS = [
    (r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", "YYYY-MM-DDThh:mm:ss"),
    (r"^\w{3} \w{3} \d\d \d\d:\d\d:\d\d \d{4}$", "DATE"),
    (r"(?<= )0:[0-5]\d(?= +\d+ | +\S+ +\d+ | [a-z]\w*\d$)", "m:ss"),
    (r"AccrueTime=\S+", "AccrueTime=TIME"),
    (r"RunTime=\S+", "RunTime=TIME"),
    (r"AllocNode:Sid=\S+", "AllocNode:Sid=HOST"),
    (r"Scheduler=\w+", "Scheduler=PASS"),
    (r"\bPriority=\d{3,}", "Priority=AGED"),
    (rf" at {re.escape(socket.gethostname().split('.')[0])} ", " at HOST "),
]


@contextlib.contextmanager
def slurm_cluster(folder, kind):
    lab = f"{folder}/lab"
    try:
        subprocess.run([TESTS / "slurm/lab", "up", lab, kind, os.environ["JOBDECK_ORACLE"]], check=True,
                       env={**os.environ, "LAB_SETTINGS": EAGER}, stdout=subprocess.DEVNULL)
        yield {"PATH": f"{lab}/bin:/usr/bin:/bin", "SLURM_CONF": f"{lab}/slurm.conf"}
    finally:
        subprocess.run([TESTS / "slurm/lab", "down", lab], check=False)


@contextlib.contextmanager
def practice_cluster(folder, kind, program):
    configuration = TESTS / "cases" / ("lab.conf" if kind == "small" else "lab-enforced.conf")
    commands = Path(program).resolve().parent.parent / "libexec/jobdeck/commands"
    variables = {"PATH": f"{commands}:/usr/bin:/bin", "JOBDECK_CLUSTER": f"practice:{configuration}", "HOME": folder}
    try:
        if kind == "enforced":
            for words in ("add account staff", "add user games,news account=staff"):
                subprocess.run(["sacctmgr", "-i", *words.split()], env=variables, check=True, stdout=subprocess.DEVNULL)
        yield variables
    finally:
        subprocess.run([program, "stop"], env=variables, check=False)


def run(command, folder, variables):
    # Slurm's sacctmgr asks again for ever at the end of its input, so there is an answer for it.
    done = subprocess.run(["timeout", "-s", "KILL", "90", "bash", "-c", PRELUDE + command], cwd=folder, input="n\n",
                          env={**variables, "TZ": "UTC", "LANG": "C.UTF-8", "CASES": f"{folder}/cases"},
                          capture_output=True, text=True, errors="replace", check=False)
    lines = []
    for mark, text in (("|", done.stdout), ("!", done.stderr)):
        for line in text.replace(folder, "WORK").splitlines():
            for pattern, mask in MASKS:
                line = re.sub(pattern, mask, line)
            lines.append(f"{mark} {line}")
    return lines + ([f"? {done.returncode}"] if done.returncode else [])


def settle(attempt, expected):
    """Until `expected` comes or, when recording, until the answer has been the same for a while."""
    deadline, steady_since, said = time.monotonic() + SETTLING_SECONDS, time.monotonic(), attempt()
    while time.monotonic() < deadline and said != expected:
        if expected is None and time.monotonic() > steady_since + 4:
            break
        time.sleep(0.25)
        if (again := attempt()) != said:
            steady_since, said = time.monotonic(), again
    return said


def entries_of(path):
    entries = []
    for line in path.read_text().splitlines():
        if line[:1] in ("|", "!", "?"):
            entries[-1][1].append(line)
        else:
            entries.append((line, []))
    return entries


def replay(path, cluster, records):
    """Returns the number of commands, and a report of each that differs."""
    transcript, differences, count = [], [], 0
    with tempfile.TemporaryDirectory(prefix="jobdeck-replay-", dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        subprocess.run(["cp", "-r", TESTS / "cases/scripts", f"{folder}/cases"], check=True)
        Path(folder, "nap").write_text("#!/bin/sh\nexec sleep 900\n")
        with cluster(folder, "enforced" if path.name.startswith("enforced") else "small") as variables:
            for line, expected in entries_of(path):
                said = []
                if line.startswith("=="):
                    settle(lambda: run("scancel -u root; squeue -h", folder, variables), [])
                elif line.startswith(("$", "~")):
                    count += 1
                    attempt = lambda: run(line[2:], folder, variables)
                    said = settle(attempt, None if records else expected) if line[0] == "~" else attempt()
                    if said != expected and not records:
                        changes = list(difflib.unified_diff(expected, said, lineterm="", n=0))[2:]
                        differences.append("\n".join([f"{path.name}: {line}", *(c for c in changes if c[0] != "@")]))
                transcript += [line, *said]
    if records:
        path.write_text("\n".join(transcript) + "\n")
    return count, differences


def main(mode, *arguments):
    cluster = slurm_cluster
    if mode == "jobdeck":
        program, *arguments = arguments
        cluster = lambda folder, kind: practice_cluster(folder, kind, program)
    if os.geteuid() != 0 or (mode != "jobdeck" and "JOBDECK_ORACLE" not in os.environ):
        print("Skipped: this needs root and, for real Slurm, JOBDECK_ORACLE (./dev test --all sets it)")
        return SKIPPED
    with ThreadPoolExecutor(5) as pool:
        results = list(pool.map(lambda name: replay(Path(name), cluster, mode == "record"), arguments))
    differences = [difference for _, found in results for difference in found]
    print(*differences, sep="\n\n")
    print(f"{sum(count for count, _ in results)} command lines, of which {len(differences)} differ")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
