"""Tests the CTS runner on a fake suite, whose tests do what their names say."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FAKE_SUITE = r"""#!/bin/sh
for test; do :; done
report() { echo "{\"results\": {\"$test\": \"$1\"}}" >"$CL_CONFORMANCE_RESULTS_FILENAME"; }
case $test in
--list) printf '\t%s\n' passes fails skips crashes is_silent is_long hangs ;;
passes) report pass ;;
fails) report fail; exit 1 ;;
skips) report skip ;;
is_long) echo "Wimpy mode enabled, skipping test"; report "pass" ;;
crashes) report pass; kill -KILL $$ ;;
hangs) exec sleep 60 ;;
esac
"""


class Runner(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.suite = self.write("test_conformance/api/test_api", FAKE_SUITE)
        self.suite.chmod(0o755)
        self.expectations = self.write("expectations.txt", "")
        self.write("json/clinker.icd", "")

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents)
        return path

    def run_cts(self, status, *arguments):
        command = [sys.executable, "-B", Path(__file__).with_name("run.py"), self.folder,
                   "--build", self.folder, "--expectations", self.expectations, *arguments]
        process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(process.returncode, status, process.stdout)
        return " ".join(process.stdout.split())

    def test_only_a_clean_pass_counts(self):
        self.run_cts(1, "api/hangs", "--time-limit", "0.1")
        output = self.run_cts(1, "api", "--jobs", "2")
        self.assertIn("| api | 1 | 3 | 2 | 1 |", output)
        self.assertIn("api/hangs unfinished instead of passed", output)

    def test_resumes_and_repeats(self):
        both = ("api/passes", "api/fails")
        self.run_cts(1, *both)
        self.suite.write_text(FAKE_SUITE.replace("pass ;;", "skip ;;").replace("fail; exit 1", "pass"))
        self.assertIn("| api | 1 | 1 | 0 | 0 |", self.run_cts(1, *both))
        self.assertIn("| api | 2 | 0 | 0 | 0 |", self.run_cts(0, *both, "--again", "failed"))
        self.assertIn("| api | 0 | 0 | 1 | 0 |", self.run_cts(1, "api/passes", "--again", "all"))

    def test_flags_an_unexpected_pass_and_updates(self):
        self.expectations.write_text("\ufefffailed api/passes\r\nfailed api/fails # Why.\r\nskipped b/c")
        self.run_cts(0, "api/fails")
        self.assertIn("api/passes passed instead of failed", self.run_cts(1, "api/passes"))
        self.run_cts(0, "api/passes", "api/fails", "api/skips", "--update")
        self.assertEqual(self.expectations.read_text().splitlines()[1:],
                         ["failed api/fails  # Why.", "skipped api/skips", "skipped b/c"])

    def test_mistakes_are_named(self):
        self.assertIn("no test matches 'api/typo'", self.run_cts(1, "api/typo"))
        self.assertIn("basic/test_basic", self.run_cts(1, "basic"))
        self.expectations.write_text("\nbroken api/passes")
        self.assertIn("expectations.txt:2", self.run_cts(1, "api"))


if __name__ == "__main__":
    unittest.main()
