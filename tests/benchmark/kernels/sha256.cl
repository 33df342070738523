/* SHA-256's compression function on one block a work-item: rotations, a private array and a constant table.
 */
constant uint initial[8] = {
   0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

constant uint constants[64] = {
   0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
   0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
   0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
   0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
   0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
   0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
   0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
   0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

#define RIGHT(x, count) rotate(x, 32u - count)

kernel void
hash_blocks(global uint8 *digests, global const uint *blocks)
{
   size_t item = get_global_id(0);
   uint w[64];
   for (int i = 0; i < 16; i++)
      w[i] = blocks[16 * item + i];
   for (int i = 16; i < 64; i++) {
      uint far = w[i - 15], near = w[i - 2];
      w[i] = w[i - 16] + (RIGHT(far, 7) ^ RIGHT(far, 18) ^ far >> 3) + w[i - 7] +
             (RIGHT(near, 17) ^ RIGHT(near, 19) ^ near >> 10);
   }

   uint a = initial[0], b = initial[1], c = initial[2], d = initial[3];
   uint e = initial[4], f = initial[5], g = initial[6], h = initial[7];
   for (int i = 0; i < 64; i++) {
      uint first = h + (RIGHT(e, 6) ^ RIGHT(e, 11) ^ RIGHT(e, 25)) + bitselect(g, f, e) + constants[i] + w[i];
      uint second = (RIGHT(a, 2) ^ RIGHT(a, 13) ^ RIGHT(a, 22)) + bitselect(a, b, a ^ c);
      h = g, g = f, f = e, e = d + first;
      d = c, c = b, b = a, a = first + second;
   }
   digests[item] = vload8(0, initial) + (uint8)(a, b, c, d, e, f, g, h);
}
