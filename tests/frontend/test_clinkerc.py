"""Runs clinkerc as a user does: test_clinkerc.py CLINKERC."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLINKERC = Path(sys.argv.pop(1)).resolve()

FILES = {
    "scale.cl": "kernel void scale(global float *out, constant float *in, float4 by) { *out = *in * by.w; }",
    "two.cl": """
        kernel void first(global int *out, local int *shared) {
           shared[get_local_id(0)] = *out;
           barrier(CLK_LOCAL_MEM_FENCE);
           *out = shared[1];
        }
        __attribute__((reqd_work_group_size(2, 3, 4))) kernel void second() {}""",
    "beyond.cl": "kernel void k(global long *out) { *out = get_global_id(4) + get_num_groups(3); }",
    "caller.cl": "int answer(void); kernel void k(global int *out) { *out = answer(); }",
    "a folder/callee.cl": '#include "answer.h"\nint answer(void) { return ANSWER; }',
    "a folder/answer.h": "#define ANSWER (BASE + 2)",
    "constant.spvasm": """
        OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %k "k"
        OpDecorate %value SpecId 7
        %void = OpTypeVoid
        %int = OpTypeInt 32 0
        %value = OpSpecConstant %int 1111
        %pointer = OpTypePointer CrossWorkgroup %int
        %signature = OpTypeFunction %void %pointer
        %k = OpFunction %void None %signature
        %out = OpFunctionParameter %pointer
        %entry = OpLabel
        OpStore %out %value Aligned 4
        OpReturn
        OpFunctionEnd""",
}


class Clinkerc(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "a folder").mkdir()
        for name, contents in FILES.items():
            (self.folder / name).write_text(contents)

    def output(self, *command, status=0):
        process = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(process.returncode, status, process.stderr)
        return process.stderr if status else process.stdout

    def shader(self, *arguments):
        self.output(CLINKERC, "--validate", "-o", "out.spv", *arguments)
        self.output("spirv-val", "--target-env", "vulkan1.2", "out.spv")
        return self.output("spirv-dis", "out.spv")

    def assert_fails(self, status, message, *arguments):
        self.assertIn(message, self.output(CLINKERC, *arguments, status=status))

    def test_source_and_its_il_give_the_same_shader(self):
        self.output(CLINKERC, "--il", "scale.spv", "scale.cl")
        self.assertIn("OpCapability Kernel", self.output("spirv-dis", "scale.spv"))
        self.assertEqual(self.shader("scale.spv"), self.shader("scale.cl"))

    def test_a_fourth_dimension_gives_valid_il(self):
        self.output(CLINKERC, "beyond.cl", "--il", "beyond.spv")
        self.output("spirv-val", "beyond.spv")
        self.assertRegex(self.output(CLINKERC, "beyond.spv", "--print-after", "write"), r"store i64 %\d+, 1 ")

    def test_inputs_are_linked(self):
        self.assertIn(" 4242\n", self.shader("caller.cl", "a folder/callee.cl", "-b", "-DBASE=4240"))
        self.assert_fails(1, "answer", "caller.cl")

    def test_the_built_ins_of_every_extension_compile(self):
        source = Path(__file__).resolve().with_name("extensions.cl")
        for version in ["2.0", "3.0"]:
            self.output(CLINKERC, source, "--validate", "-b", f"-cl-std=CL{version} -Werror")

    def test_local_size(self):
        self.assertIn("LocalSize 64 1 1", self.shader("scale.cl"))
        self.assertIn("LocalSize 8 4 1", self.shader("scale.cl", "--local-size", "8,4"))
        self.assertIn("LocalSize 2 3 4", self.shader("two.cl", "-k", "second"))
        self.assert_fails(1, "requires the local size 2,3,4", "two.cl", "--local-size", "8")

    def test_addressing(self):
        self.assertNotIn("Binding", self.shader("scale.cl"))
        self.assertIn("Binding", self.shader("scale.cl", "--addressing", "bound"))
        self.assertNotIn("PhysicalStorageBuffer", self.shader("scale.cl", "--features", "fp16"))

    def test_specialization(self):
        self.output("spirv-as", "--target-env", "spv1.0", "-o", "constant.spv", "constant.spvasm")
        for value, bits in [("2222", 2222), ("-2", 2**32 - 2), ("1.5", 0x3FC00000)]:
            self.assertIn(f" {bits}\n", self.shader("constant.spv", "-s", f"7={value}"))
        self.assert_fails(2, "not a number of 4 bytes", "constant.spv", "-s", "7=0x100000000")
        self.assert_fails(1, "no specialization constant 8", "constant.spv", "-s", "8=1")

    def test_layout(self):
        layout = self.output(CLINKERC, "--layout", "scale.cl")
        self.assertRegex(layout, r" 0 +8 +global +argument 0: float\* out \(written\)")
        self.assertRegex(layout, r" 8 +8 +constant +argument 1: float\* in \(read\)")
        self.assertRegex(layout, r" 16 +16 +value +argument 2: float4 by")
        self.assertIn("; 256 local", self.output(CLINKERC, "-l", "two.cl", "--argument", "1=256"))

    def test_every_timed_stage_can_be_printed(self):
        stages = [line.split()[0] for line in self.output(CLINKERC, "--time", "scale.cl").splitlines()]
        self.assertEqual(stages[:2] + stages[-1:], ["stage", "clang", "total"])
        listing = self.output(CLINKERC, "--print-after", "all", "scale.cl")
        for stage in stages[2:-1]:
            self.assertIn(stage, listing)

    def test_mistakes_are_named(self):
        (self.folder / "cut.spv").write_bytes(b"\x03\x02\x23\x07\x00\x00")
        self.assert_fails(1, "cut.spv", "cut.spv")
        self.assert_fails(1, "cannot read absent.cl", "absent.cl")
        self.assert_fails(1, "cannot write a folder", "scale.cl", "-o", "a folder")
        self.assert_fails(1, "callee.cl:2:", "a folder/callee.cl")
        self.assert_fails(1, "'-bad'", "scale.cl", "-b", "-bad")
        self.assert_fails(1, "first, second", "two.cl", "-o", "out.spv")
        self.assert_fails(1, "no kernel 'third'", "two.cl", "-k", "third")
        self.assert_fails(1, "no stage 'polish'", "scale.cl", "--print-after", "read,polish")
        self.assert_fails(2, "unknown fact 'fast'", "scale.cl", "--facts", "distinct,fast")
        self.assert_fails(2, "'0' is not a number from 1", "scale.cl", "--local-size", "0")
        self.assertFalse((self.folder / "out.spv").exists())


if __name__ == "__main__":
    unittest.main()
