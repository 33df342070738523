"""The suites of the OpenCL CTS that Clinker runs, and the arguments of their reduced mode."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Suite:
    """Rows that share a name are counted together."""

    name: str
    program: str  # Under test_conformance.
    arguments: str = ""
    tests: str = "*"  # Patterns for the names that the program lists.
    parts: dict[str, str] = field(default_factory=dict)  # Each test runs once a part, with its arguments.
    takes_names: bool = True


def plain(name: str, arguments: str = "") -> Suite:
    return Suite(name, f"{name}/test_{name}", arguments)


def images(name: str, program: str) -> Suite:
    return Suite(f"images_{name}", f"images/{program}", "small_images")


# Conversions are chosen by a first number and a count. The last part takes all that remain.
CONVERSION_RANGES = {f"{first:04}": f"{first} 55" for first in range(0, 990, 55)} | {"0990": "990"}

IMAGE_ACCESS_PARTS = {
    "read_integer": "read int uint",
    "read_nearest": "read float CL_FILTER_NEAREST",
    "read_linear": "read float CL_FILTER_LINEAR",
    "write": "write",
    "read_write": "read_write",
}

# Images with three coordinates take ten times as long.
VOLUME_ACCESS_PARTS = {"write": "write", "read_write": "read_write"} | {
    f"{name}_{mode.lower()}": f"{arguments} CL_ADDRESS_{mode}"
    for name, arguments in IMAGE_ACCESS_PARTS.items()
    if arguments.startswith("read ")
    for mode in ("CLAMP", "CLAMP_TO_EDGE", "REPEAT", "MIRRORED_REPEAT")
}

# One function of each signature.
VECTOR_MATHS_SAMPLE = "sin pow mad ldexp frexp fract remquo ilogb nan isnan isless divide"

DEVICE_ADDRESS = "cl_ext_buffer_device_address"
MATHS = "math_brute_force/test_bruteforce"
IMAGE_ACCESS = "images/kernel_read_write/test_image_streams"

SUITES = [
    plain("api"),
    plain("basic"),
    Suite("basic_spirv", "basic/test_basic", "--compilation-mode spir-v --compilation-program ./compiler"),
    plain("buffers"),
    plain("compiler"),
    plain("computeinfo"),
    plain("events"),
    plain("profiling"),
    plain("allocations", "single 5%"),
    plain("mem_host_flags"),
    Suite("multiple_device_context", "multiple_device_context/test_multiples"),
    plain("atomics"),
    plain("commonfns"),
    plain("contractions"),
    Suite("conversions", "conversions/test_conversions", "-[4096]",
          parts=CONVERSION_RANGES, takes_names=False),
    plain("geometrics"),
    plain("half", "-[4096]"),
    plain("integer_ops"),
    Suite("math_brute_force", MATHS, "-[1024] -1"),
    Suite("math_brute_force", MATHS, "-[1024]", VECTOR_MATHS_SAMPLE, {"width3": "-3", "width16": "-16"}),
    plain("printf"),
    plain("relationals"),
    plain("select"),
    plain("thread_dimensions"),
    plain("vectors"),
    plain("spirv_new"),
    plain("generic_address_space"),
    plain("workgroups"),
    plain("subgroups"),
    plain("non_uniform_work_group"),
    plain("c11_atomics"),
    Suite("svm", "SVM/test_svm"),
    Suite("buffer_device_address", f"extensions/{DEVICE_ADDRESS}/test_{DEVICE_ADDRESS}"),
    images("copy", "clCopyImage/test_cl_copy_images"),
    images("fill", "clFillImage/test_cl_fill_images"),
    images("info", "clGetInfo/test_cl_get_info"),
    images("read_write", "clReadWriteImage/test_cl_read_write_images"),
    images("kernel_methods", "kernel_image_methods/test_kernel_image_methods"),
    images("samplerless", "samplerlessReads/test_samplerless_reads"),
    Suite("images_kernel_read_write", IMAGE_ACCESS, "small_images", "1D 1Darray 2D", IMAGE_ACCESS_PARTS),
    Suite("images_kernel_read_write", IMAGE_ACCESS, "small_images", "2Darray 3D", VOLUME_ACCESS_PARTS),
    Suite("images_kernel_read_write", IMAGE_ACCESS, "small_images", "[!123]*"),
]
