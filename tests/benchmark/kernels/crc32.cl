/* A checksum for each packet, a byte at a time through a table. */
kernel void
checksum(global uint *sums, global const uchar *packets, constant uint *table, int length)
{
   global const uchar *byte = packets + get_global_id(0) * length, *end = byte + length;
   uint remainder = ~0u;
   while (byte != end)
      remainder = table[(remainder ^ *byte++) & 0xff] ^ remainder >> 8;
   sums[get_global_id(0)] = ~remainder;
}
