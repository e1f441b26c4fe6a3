"""Compares Jobdeck's window with sview's on the cluster of SLURM_CONF. Run it through ./window."""

import os
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from screen import Measurement, measure

SIZE = (1280, 800)
LEAST_RATIO = 10
FIGURES = {
    "window_s": "Window appears (s)",
    "complete_s": "Window complete (s)",
    "stall_ms": "Longest stall (ms)",
    "cpu_s": "Processor time (s)",
    "peak_mb": "Peak memory (MB)",
}


def write_settings(home: Path) -> None:
    """Both are to open on everyone's jobs beside the node map, at the same size."""
    (home / ".slurm").mkdir()
    (home / ".slurm/sviewrc").write_text(
        f"DefaultPage=Job\nShowGrid=YES\nMainWidth={SIZE[0]}\nMainHeight={SIZE[1]}\n"
    )
    (home / ".config/jobdeck").mkdir(parents=True)
    (home / ".config/jobdeck/window.conf").write_text("[allJobs]\nslurm=true\n")


def median(runs: Sequence[Measurement], figure: str) -> float:
    return statistics.median(float(getattr(run, figure)) for run in runs)


def main() -> int:
    jobdeck, pictures = sys.argv[1], Path(sys.argv[2])
    rounds = int(os.environ.get("ROUNDS", "3"))
    seconds = float(os.environ.get("SECONDS_EACH", "90"))
    commands = {"sview": ["sview"], "Jobdeck": [jobdeck, "--cluster", "slurm"]}
    runs: dict[str, list[Measurement]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as home:
        write_settings(Path(home))
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND"))}
        environment |= {"HOME": home, "XDG_RUNTIME_DIR": home, "QT_QPA_PLATFORM": "xcb"}
        for _ in range(rounds):
            for name, command in commands.items():
                run = measure(command, environment, seconds, pictures / f"{name}.ppm")
                if run.size != SIZE:
                    raise SystemExit(f"{name} opened at {run.size}, not {SIZE}")
                print(f"{name}: complete after {run.complete_s:.2f} s", flush=True)
                runs[name].append(run)

    print(f"\nMedians of {rounds} runs of {seconds:.0f} s\n{'':22}{'sview':>10}{'Jobdeck':>10}{'ratio':>9}")
    for figure, title in FIGURES.items():
        theirs, ours = median(runs["sview"], figure), median(runs["Jobdeck"], figure)
        print(f"{title:22}{theirs:10.2f}{ours:10.2f}{theirs / ours:8.1f}x")
    print(f"How each window ended: {pictures}")
    if median(runs["sview"], "complete_s") < LEAST_RATIO * median(runs["Jobdeck"], "complete_s"):
        print(f"Jobdeck's window must be complete at least {LEAST_RATIO}x sooner.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
