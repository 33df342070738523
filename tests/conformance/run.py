#!/usr/bin/env python3
"""Runs an existing build of the OpenCL CTS on Clinker, one process a test, and compares with expectations.

Each result is saved as it arrives, so running the same command again resumes.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from suites import SUITES, Suite

HERE = Path(__file__).resolve().parent
STATUSES = ("passed", "failed", "skipped", "unfinished")
EXPECTATIONS_HEADING = "# What does not pass on lavapipe: STATUS NAME [# REASON]. All others must pass.\n"

# Some tests report a pass when reduced mode leaves them out, or the device lacks what they test.
LEFT_OUT = re.compile(rb"(?i)wimpy mode.*, skipping|\. skipping test(\.| \(implicitly)|test not executed"
                      rb"|not support CL_EXEC_NATIVE_KERNEL|(priority_hints is|SVM_ATOMICS) not supported")


@dataclass(frozen=True)
class Case:
    """One process: a test, or a part of one. Its name is SUITE/TEST[.PART]."""

    name: str
    command: list[str]


@dataclass(frozen=True)
class Expectation:
    status: str = "passed"
    reason: str = ""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cts", type=Path, help="the CTS's build folder")
    add("filters", nargs="*", metavar="SUITE[/TEST]", help="what to run, with wildcards (default: all)")
    add("-b", "--build", type=Path, default=HERE.parents[1] / "build", help="Clinker's build folder")
    add("-r", "--results", type=Path, help="where results and logs go (default: BUILD/conformance)")
    add("-j", "--jobs", type=int, default=1, help="tests to run at once")
    add("-t", "--time-limit", type=float, default=300, metavar="SECONDS", help="for a test (default: 300)")
    add("--again", choices=("all", "failed"), help="repeat all tests, or the failed and unfinished ones")
    add("--expectations", type=Path, default=HERE / "expectations.txt")
    add("--update", action="store_true", help="write the results into the expectations")
    options = parser.parse_intermixed_args()
    options.results = options.results or options.build / "conformance"
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if not (options.build / "json/clinker.icd").is_file():
        parser.error(f"{options.build} is not a build of Clinker")
    return options


def list_cases(suite: Suite, cts: Path) -> list[Case]:
    program = str(cts.resolve() / "test_conformance" / suite.program)
    tests = subprocess.run([program, "--list"], capture_output=True, text=True, check=True).stdout.split()
    cases = []
    for test in tests:
        if not any(fnmatchcase(test, pattern) for pattern in suite.tests.split()):
            continue
        for part, arguments in (suite.parts or {"": ""}).items():
            command = [program, "-w", *suite.arguments.split(), *arguments.split()]
            name = f"{suite.name}/{test}.{part}" if part else f"{suite.name}/{test}"
            cases.append(Case(name, command + [test] if suite.takes_names else command))
    return cases


def select_cases(cts: Path, filters: list[str]) -> list[Case]:
    selected: dict[str, Case] = {}
    for wanted in filters or ["*"]:
        suites, _, tests = wanted.partition("/")
        patterns = [f"*/{tests or '*'}", f"*/{tests}.*"]
        found = {
            case.name: case
            for suite in SUITES
            if fnmatchcase(suite.name, suites)
            for case in list_cases(suite, cts)
            if any(fnmatchcase(case.name, pattern) for pattern in patterns)
        }
        if not found:
            sys.exit(f"no test matches '{wanted}'")
        selected |= found
    return list(selected.values())


def judge(exit_status: int, report: Path, log: Path) -> str:
    """A test passes only if it both says so and exits cleanly."""
    try:
        verdicts = set(json.loads(report.read_text())["results"].values())
    except (OSError, ValueError):
        return "failed"
    if exit_status or not verdicts or "fail" in verdicts:
        return "failed"
    return "passed" if "pass" in verdicts and not LEFT_OUT.search(log.read_bytes()) else "skipped"


def execute(case: Case, log: Path, options: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory() as scratch, log.open("w", buffering=1) as output:
        report = Path(scratch, "report.json")
        environment = os.environ | {
            "OCL_ICD_VENDORS": str(options.build.resolve() / "json"),
            "CLINKER_CACHE": str(options.results.resolve() / "cache"),
            "CLINKERC": str(options.build.resolve() / "compiler/clinkerc/clinkerc"),
            "CL_CONFORMANCE_RESULTS_FILENAME": str(report),
        }
        # The CTS gives the first path to a shell without quoting it, and looks for the second here.
        Path(scratch, "compiler").symlink_to(HERE / "offline_compiler.py")
        Path(scratch, "spirv_bin").symlink_to(Path(case.command[0]).with_name("spirv_bin"))

        print(*case.command, file=output)
        try:
            process = subprocess.run(case.command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL,
                                     stdout=output, stderr=output, timeout=options.time_limit)
        except subprocess.TimeoutExpired:
            return "unfinished"
        if process.returncode == -signal.SIGINT:
            raise KeyboardInterrupt
        print("exit status", process.returncode, file=output)
        return judge(process.returncode, report, log)


def run_case(case: Case, options: argparse.Namespace) -> str:
    saved: Path = options.results / f"{case.name}.status"
    status = saved.read_text() if saved.exists() else ""
    repeat = options.again == "all" or (options.again == "failed" and status in ("failed", "unfinished"))
    if status in STATUSES and not repeat:
        return status

    saved.parent.mkdir(parents=True, exist_ok=True)
    saved.unlink(missing_ok=True)
    begun = time.monotonic()
    status = execute(case, saved.with_suffix(".log"), options)
    saved.write_text(status)
    print(f"{status:10} {time.monotonic() - begun:6.1f} s  {case.name}\n", end="", flush=True)
    return status


def read_expectations(path: Path) -> dict[str, Expectation]:
    expectations = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        entry, _, reason = line.partition("#")
        words = entry.split()
        if len(words) == 2 and words[0] in STATUSES:
            expectations[words[1]] = Expectation(words[0], reason.strip())
        elif words:
            sys.exit(f"{path}:{number}: expected one of {', '.join(STATUSES)}, and a test's name")
    return expectations


def write_expectations(path: Path, expectations: dict[str, Expectation]) -> None:
    lines = [
        f"{expected.status} {name}{'  # ' if expected.reason else ''}{expected.reason}\n"
        for name, expected in sorted(expectations.items())
        if expected.status != "passed"
    ]
    path.write_text(EXPECTATIONS_HEADING + "".join(lines), encoding="utf-8")


def print_table(results: dict[str, str]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, status in results.items():
        counts[name.partition("/")[0]][status] += 1
    counts["Total"] = Counter(results.values())

    print(f"\n| {'Suite':24} | Passed | Failed | Skipped | Not finished |")
    print(f"|{'-' * 26}|-------:|-------:|--------:|-------------:|")
    for suite, count in counts.items():
        print("| {:24} | {:6} | {:6} | {:7} | {:12} |".format(suite, *(count[status] for status in STATUSES)))


def main() -> int:
    options = parse_arguments()
    expectations = read_expectations(options.expectations)
    cases = select_cases(options.cts, options.filters)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = dict(pool.map(lambda case: (case.name, run_case(case, options)), cases))
    print_table(results)

    surprises = 0
    for name, status in results.items():
        expected = expectations.get(name, Expectation())
        if status != expected.status:
            print(f"unexpected: {name} {status} instead of {expected.status}")
            expectations[name] = Expectation(status)
            surprises += 1
    print(f"{surprises} unexpected; the logs are in {options.results}")

    if options.update:
        write_expectations(options.expectations, expectations)
    return 1 if surprises and not options.update else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("interrupted; the same command resumes")
