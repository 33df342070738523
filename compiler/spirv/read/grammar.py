#!/usr/bin/env python3
"""Writes the definitions for grammar.h from SPIRV-Headers' machine-readable grammar."""

import json
import sys
from pathlib import Path
from typing import Any

NAMED_KINDS = {
    "BuiltIn": "built_in",
    "Decoration": "decoration",
    "ExecutionMode": "execution_mode",
    "StorageClass": "storage_class",
}


def is_one_word(kind: dict[str, Any]) -> bool:
    if "enumerants" in kind:
        return not any("parameters" in enumerant for enumerant in kind["enumerants"])
    return bool(kind["category"] == "Id" or kind["kind"] == "LiteralInteger")


def form(instruction: dict[str, Any], one_word_kinds: set[str]) -> str:
    operands = instruction.get("operands", [])
    kinds = [operand["kind"] for operand in operands]
    required = sum("quantifier" not in operand for operand in operands)
    is_fixed = required == len(operands) and one_word_kinds.issuperset(kinds)
    return f"{{{1 + required}, {is_fixed:d}, {'IdResultType' in kinds:d}, {'IdResult' in kinds:d}}}"


def name_function(function: str, names: list[tuple[int, str]], default: str) -> str:
    # Reversed, so that of several names for one value the first one stays.
    cases = "".join(f'   case {value}: return "{name}";\n' for value, name in dict(reversed(names)).items())
    return (
        f"const char *\nspirv_{function}(uint32_t value)\n"
        f"{{\n   switch (value) {{\n{cases}   default: return {default};\n   }}\n}}\n"
    )


def main() -> None:
    grammar = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    instructions = grammar["instructions"]
    one_word_kinds = {kind["kind"] for kind in grammar["operand_kinds"] if is_one_word(kind)}
    forms = {instruction["opcode"]: form(instruction, one_word_kinds) for instruction in instructions}

    parts = ['#include "compiler/spirv/read/grammar.h"\n', "const struct spirv_form spirv_forms[] = {"]
    parts += [f"   [{opcode}] = {text}," for opcode, text in forms.items()]
    parts += ["};", f"const uint32_t spirv_form_count = {max(forms) + 1};\n"]

    names = [(each["opcode"], each["opname"]) for each in instructions]
    needs = [(each["opcode"], each["capabilities"][0]) for each in instructions if each.get("capabilities")]
    parts.append(name_function("opcode_name", names, '"an unknown instruction"'))
    parts.append(name_function("opcode_capability", needs, "NULL"))
    for kind in grammar["operand_kinds"]:
        if kind["kind"] in NAMED_KINDS:
            names = [(each["value"], each["enumerant"]) for each in kind["enumerants"]]
            parts.append(name_function(NAMED_KINDS[kind["kind"]] + "_name", names, '"(unknown)"'))

    Path(sys.argv[2]).write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
