#!/usr/bin/env python3
"""The compiler that the CTS calls with --compilation-mode spir-v. CLINKERC names the clinkerc to use."""

import argparse
import os
import re
import shlex
from pathlib import Path

# The CTS tells the device's extensions but not its OpenCL C features, so clinkerc derives both from these.
FEATURES = {
    "cl_khr_fp16": "fp16",
    "cl_khr_fp64": "fp64",
    "cl_khr_3d_image_writes": "images,read-write-images",
    "cl_khr_int64_base_atomics": "int64-atomics",
    "cl_khr_subgroup_ballot": "subgroups",
}


def read_features(path: Path) -> str:
    device = dict(entry.split("=", 1) for entry in shlex.split(path.read_text(), comments=True))
    return ",".join(FEATURES[name] for name in device["CL_DEVICE_EXTENSIONS"].split() if name in FEATURES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=["spir-v"], required=True)
    parser.add_argument("--source", required=True)
    parser.add_argument("--output", required=True)
    parser.add_argument("--cl-device-info", type=Path, required=True)
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()

    # A shell has split the options and taken their quotes.
    options = " ".join(re.sub(r"""(["' \\])""", r"\\\1", word) for word in arguments.options)
    clinkerc = os.environ.get("CLINKERC", "clinkerc")
    os.execvp(clinkerc, [clinkerc, "--il", arguments.output, "--build-options", options,
                         "--features", read_features(arguments.cl_device_info), arguments.source])


if __name__ == "__main__":
    main()
