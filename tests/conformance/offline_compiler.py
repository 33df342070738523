#!/usr/bin/env python3
"""The compiler that the CTS calls with --compilation-mode spir-v. CLINKERC names the clinkerc to use."""

import argparse
import os
import re
import shlex
from pathlib import Path

# The CTS tells only the extensions. These OpenCL C features go with them.
FEATURES = {"cl_khr_fp64": "__opencl_c_fp64", "cl_khr_3d_image_writes": "__opencl_c_3d_image_writes"}


def read_extensions(path: Path) -> str:
    device = dict(entry.split("=", 1) for entry in shlex.split(path.read_text(), comments=True))
    names = device["CL_DEVICE_EXTENSIONS"].split()
    names += ["__opencl_c_int64"] + [FEATURES[name] for name in names if name in FEATURES]
    if device["CL_DEVICE_IMAGE_SUPPORT"] == "1":
        names += ["__opencl_c_images", "__opencl_c_read_write_images"]
    return " ".join(names)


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
                         "--extensions", read_extensions(arguments.cl_device_info), arguments.source])


if __name__ == "__main__":
    main()
