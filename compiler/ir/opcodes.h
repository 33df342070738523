/* The one table of opcodes: OPCODE(identifier, name, operands, typing, properties).
 *
 * `operands` is a count, or IR_VARIADIC. The typing rules and the properties are described in ir.h.
 * No include guard: each user defines OPCODE and includes this.
 */

/* clang-format off */

/* Values that stand in no block. */
OPCODE(CONSTANT,     "constant",     0, SPECIAL, IR_PURE) /* .bits; a pointer constant is a number, 0 is null. */
OPCODE(UNDEFINED,    "undefined",    0, SPECIAL, IR_PURE)
OPCODE(ADDRESS,      "address",      0, SPECIAL, IR_PURE) /* Of .object. */
OPCODE(PARAMETER,    "parameter",    0, SPECIAL, IR_PURE) /* Number .index. */

/* Integers wrap. A shift count is taken modulo the width. Division by zero gives some value. */
OPCODE(ADD,          "add",          2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(SUB,          "sub",          2, INTEGER, IR_PURE)
OPCODE(MUL,          "mul",          2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(UMUL_HIGH,    "umul_high",    2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(SMUL_HIGH,    "smul_high",    2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(UDIV,         "udiv",         2, INTEGER, IR_PURE)
OPCODE(SDIV,         "sdiv",         2, INTEGER, IR_PURE)
OPCODE(UREM,         "urem",         2, INTEGER, IR_PURE)
OPCODE(SREM,         "srem",         2, INTEGER, IR_PURE) /* Has the sign of the dividend. */
OPCODE(SHL,          "shl",          2, INTEGER, IR_PURE)
OPCODE(LSHR,         "lshr",         2, INTEGER, IR_PURE)
OPCODE(ASHR,         "ashr",         2, INTEGER, IR_PURE)
OPCODE(UMIN,         "umin",         2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(UMAX,         "umax",         2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(SMIN,         "smin",         2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(SMAX,         "smax",         2, INTEGER, IR_PURE | IR_COMMUTATIVE)
OPCODE(CLZ,          "clz",          1, INTEGER, IR_PURE) /* The width for zero, as is ctz. */
OPCODE(CTZ,          "ctz",          1, INTEGER, IR_PURE)
OPCODE(POPCOUNT,     "popcount",     1, INTEGER, IR_PURE)
OPCODE(AND,          "and",          2, BITS,    IR_PURE | IR_COMMUTATIVE)
OPCODE(OR,           "or",           2, BITS,    IR_PURE | IR_COMMUTATIVE)
OPCODE(XOR,          "xor",          2, BITS,    IR_PURE | IR_COMMUTATIVE) /* With all ones, it is "not". */

OPCODE(EQ,           "eq",           2, COMPARE, IR_PURE | IR_COMMUTATIVE)
OPCODE(NE,           "ne",           2, COMPARE, IR_PURE | IR_COMMUTATIVE)
OPCODE(ULT,          "ult",          2, COMPARE, IR_PURE)
OPCODE(ULE,          "ule",          2, COMPARE, IR_PURE)
OPCODE(SLT,          "slt",          2, COMPARE, IR_PURE)
OPCODE(SLE,          "sle",          2, COMPARE, IR_PURE)

/* Floats round to nearest even. Each of these is one Vulkan instruction, and no more accurate than that. */
OPCODE(FADD,         "fadd",         2, FLOAT,   IR_PURE | IR_COMMUTATIVE)
OPCODE(FSUB,         "fsub",         2, FLOAT,   IR_PURE)
OPCODE(FMUL,         "fmul",         2, FLOAT,   IR_PURE | IR_COMMUTATIVE)
OPCODE(FDIV,         "fdiv",         2, FLOAT,   IR_PURE)
OPCODE(FMA,          "fma",          3, FLOAT,   IR_PURE) /* Only for COMPILER_FEATURE_FUSED_FMA. */
OPCODE(MAD,          "mad",          3, FLOAT,   IR_PURE) /* Fused or not, as the device likes. */
OPCODE(FNEG,         "fneg",         1, FLOAT,   IR_PURE)
OPCODE(FABS,         "fabs",         1, FLOAT,   IR_PURE)
OPCODE(FMIN,         "fmin",         2, FLOAT,   IR_PURE) /* Both ignore a NaN operand. */
OPCODE(FMAX,         "fmax",         2, FLOAT,   IR_PURE)
OPCODE(FLOOR,        "floor",        1, FLOAT,   IR_PURE)
OPCODE(CEIL,         "ceil",         1, FLOAT,   IR_PURE)
OPCODE(FTRUNC,       "ftrunc",       1, FLOAT,   IR_PURE)
OPCODE(ROUND_EVEN,   "round_even",   1, FLOAT,   IR_PURE)
OPCODE(SQRT,         "sqrt",         1, FLOAT,   IR_PURE)
OPCODE(RSQRT,        "rsqrt",        1, FLOAT,   IR_PURE)
OPCODE(NATIVE_SIN,   "native_sin",   1, FLOAT,   IR_PURE) /* These four have no f64 form. */
OPCODE(NATIVE_COS,   "native_cos",   1, FLOAT,   IR_PURE)
OPCODE(NATIVE_EXP2,  "native_exp2",  1, FLOAT,   IR_PURE)
OPCODE(NATIVE_LOG2,  "native_log2",  1, FLOAT,   IR_PURE)

/* With a NaN operand, only fne is true. */
OPCODE(FEQ,          "feq",          2, FLOAT_COMPARE, IR_PURE | IR_COMMUTATIVE)
OPCODE(FNE,          "fne",          2, FLOAT_COMPARE, IR_PURE | IR_COMMUTATIVE)
OPCODE(FLT,          "flt",          2, FLOAT_COMPARE, IR_PURE)
OPCODE(FLE,          "fle",          2, FLOAT_COMPARE, IR_PURE)

/* The first three work between integer types; a bool converts by select and compare. */
OPCODE(ZEXT,         "zext",         1, CONVERT, IR_PURE)
OPCODE(SEXT,         "sext",         1, CONVERT, IR_PURE)
OPCODE(TRUNC,        "trunc",        1, CONVERT, IR_PURE)
OPCODE(FCONVERT,     "fconvert",     1, CONVERT, IR_PURE)
OPCODE(FLOAT_TO_S,   "float_to_s",   1, CONVERT, IR_PURE) /* Toward zero; some value when out of range. */
OPCODE(FLOAT_TO_U,   "float_to_u",   1, CONVERT, IR_PURE)
OPCODE(S_TO_FLOAT,   "s_to_float",   1, CONVERT, IR_PURE)
OPCODE(U_TO_FLOAT,   "u_to_float",   1, CONVERT, IR_PURE)
OPCODE(BITCAST,      "bitcast",      1, CONVERT, IR_PURE) /* Between an integer and a float of one width. */
OPCODE(PTR_TO_INT,   "ptr_to_int",   1, CONVERT, IR_PURE) /* To and from i64. */
OPCODE(INT_TO_PTR,   "int_to_ptr",   1, CONVERT, IR_PURE)
OPCODE(PTR_CAST,     "ptr_cast",     1, CONVERT, IR_PURE) /* To or from a generic pointer. */

OPCODE(SELECT,       "select",       3, SPECIAL, IR_PURE) /* condition, if true, if false */
OPCODE(PHI,          "phi",          IR_VARIADIC, SPECIAL, 0) /* An operand for each predecessor, in order. */
OPCODE(EXTRACT,      "extract",      1, SPECIAL, IR_PURE) /* Result .index of a call, or lane of a wide value. */
OPCODE(CALL,         "call",         IR_VARIADIC, SPECIAL, IR_READS | IR_WRITES | IR_CONVERGENT) /* .callee */

/* i64. .index is an enum ir_system_value, and the operand is the dimension: any i32. */
OPCODE(SYSTEM,       "system",       1, SPECIAL, IR_PURE)

/* Memory. .alignment is promised for the pointers. A bool is never in memory. */
OPCODE(PTR_ADD,      "ptr_add",      2, SPECIAL, IR_PURE) /* pointer, i64 bytes. Keeps the pointer's root. */
OPCODE(LOAD,         "load",         1, SPECIAL, IR_READS) /* .lanes consecutive values of its type. */
OPCODE(STORE,        "store",        IR_VARIADIC, SPECIAL, IR_WRITES) /* pointer, then lanes of one type */
OPCODE(COPY,         "copy",         3, SPECIAL, IR_READS | IR_WRITES) /* to, from, i64 bytes: equal or apart */
OPCODE(FILL,         "fill",         3, SPECIAL, IR_WRITES) /* to, i8 value, i64 bytes */
/* pointer, integer value[, expected value]. .atomic says which. Gives the old value. */
OPCODE(ATOMIC,       "atomic",       IR_VARIADIC, SPECIAL, IR_READS | IR_WRITES | IR_ORDERS)
OPCODE(BARRIER,      "barrier",      0, SPECIAL, IR_READS | IR_WRITES | IR_ORDERS | IR_CONVERGENT) /* Work-group. */
OPCODE(FENCE,        "fence",        0, SPECIAL, IR_READS | IR_WRITES | IR_ORDERS)

/* What work-items compute together, on a bool, an integer or a float. A scan joins the values with the opcode
 * .combine, as .scan says; in a sub-group it covers the active lanes, and a reduction with a .cluster only runs
 * of that many. Every work-item of a group reaches a group operation. */
OPCODE(GROUP_SCAN,       "group_scan",       1, SPECIAL, IR_CONVERGENT)
OPCODE(GROUP_BROADCAST,  "group_broadcast",  2, SPECIAL, IR_CONVERGENT) /* value, i32 linear local id */
OPCODE(SUBGROUP_SCAN,    "subgroup_scan",    1, SPECIAL, IR_CONVERGENT)
OPCODE(SUBGROUP_SHUFFLE, "subgroup_shuffle", 2, SPECIAL, IR_CONVERGENT) /* value, i32 lane that it comes from */
OPCODE(SUBGROUP_BALLOT,  "subgroup_ballot",  1, SPECIAL, IR_CONVERGENT) /* A bool gives four i32 lanes of bits. */
OPCODE(SUBGROUP_BARRIER, "subgroup_barrier", 0, SPECIAL, IR_READS | IR_WRITES | IR_ORDERS | IR_CONVERGENT)

/* Images take three coordinates of one type, and ignore those that they lack. A texel is four f32 or i32 lanes.
 * A sampler is its mode, as an i64. */
OPCODE(IMAGE_READ,   "image_read",   5, SPECIAL, IR_READS) /* image, sampler, i32 or f32 coordinates */
OPCODE(IMAGE_WRITE,  "image_write",  8, SPECIAL, IR_WRITES) /* image, i32 coordinates, texel */
OPCODE(IMAGE_QUERY,  "image_query",  1, SPECIAL, IR_PURE) /* i32 word .index of its compiler_image_shape. */

/* The constant format string; then for each argument an i32 constant that counts its lanes, and the lanes.
 * Gives an i32. */
OPCODE(PRINTF,       "printf",       IR_VARIADIC, SPECIAL, IR_WRITES)

/* Only after lowering. */
OPCODE(IMAGE_FETCH,  "image_fetch",  4, SPECIAL, IR_READS) /* image, i32 coordinates */
OPCODE(IMAGE_SAMPLE, "image_sample", 4, SPECIAL, IR_READS) /* image, f32 coordinates. .index binds the sampler. */
OPCODE(ELEMENT,      "element",      2, SPECIAL, IR_PURE) /* address, i32 index in units of what is accessed */
OPCODE(BINDING_SIZE, "binding_size", 1, SPECIAL, IR_PURE) /* i32 bytes bound for an address. */
OPCODE(INPUT,        "input",        0, SPECIAL, IR_PURE) /* i32. .index is an enum ir_input plus a dimension. */

/* Each block ends in one of these. The targets are the block's successors. */
OPCODE(JUMP,         "jump",         0, SPECIAL, IR_TERMINATOR)
OPCODE(BRANCH,       "branch",       1, SPECIAL, IR_TERMINATOR) /* If true, if false: two different blocks. */
OPCODE(RETURN,       "return",       IR_VARIADIC, SPECIAL, IR_TERMINATOR)
OPCODE(UNREACHABLE,  "unreachable",  0, SPECIAL, IR_TERMINATOR)

/* clang-format on */
