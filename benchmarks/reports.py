"""What each form of report, and `compare`, costs beside a plain check: CPU time and peak memory.

    python benchmarks/reports.py DICTIONARY... [--top N]

Each figure is that of a whole process, and the best of `--runs`. With `--top` the reports have that many
findings, and `compare` is left out. It compares a dictionary with itself.
"""

import argparse
import os
import subprocess
import sys


def measure(arguments, runs):
    """CPU seconds and megabytes."""
    figures = []
    for _ in range(runs):
        command = [sys.executable, "-m", "lexlint", *arguments]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"failed: {command}")
        figures.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--top")
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    for path in asked.paths:
        check = ["check", path, *(["--top", asked.top] if asked.top else [])]
        commands = {form: [*check, "--format", form] for form in ("text", "json", "csv", "html")}
        commands |= {} if asked.top else {"compare": ["compare", path, path]}
        plain = None
        for name, command in commands.items():
            seconds, megabytes = measure(command, asked.runs)
            plain = plain or (seconds, megabytes)
            ratios = f"{seconds / plain[0]:5.2f} x the time, {megabytes / plain[1]:5.2f} x the memory"
            print(f"{path} {name:8} {seconds:6.2f} s {megabytes:6.0f} MB {ratios}", flush=True)


if __name__ == "__main__":
    main()
