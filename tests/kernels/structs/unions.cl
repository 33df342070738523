/* A union's members share their bytes. */

//! run overlay range 2
//!    inout uint 0x3f800000 0x11223344  0x40000000 0x55667788
//!            -> 0xbf800000 0x112233ee  0xc0000000 0x5566ee88
//!    out ushort 0x3344 0x5566
typedef union {
   ulong whole;
   float real;
   uchar bytes[8];
   struct {
      uint low;
      ushort halves[2];
   } parts;
} Cell;

kernel void
overlay(global Cell *cells, global ushort *halves)
{
   size_t i = get_global_id(0);
   Cell cell = {.whole = cells[i].whole};
   halves[i] = cell.parts.halves[i];
   cell.bytes[4 + i] = 0xee;
   cells[i] = cell;
   cells[i].real = -cell.real;
}
