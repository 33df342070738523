/* The strength of edges in a picture of bytes. */
kernel void
find_edges(global uchar *out, global const uchar *in, int width, int height)
{
   int x = get_global_id(0), y = get_global_id(1);
   int left = max(x - 1, 0), right = min(x + 1, width - 1);
   global const uchar *above = in + max(y - 1, 0) * width, *row = in + y * width;
   global const uchar *below = in + min(y + 1, height - 1) * width;

   int across = above[right] - above[left] + 2 * (row[right] - row[left]) + below[right] - below[left];
   int down = below[left] - above[left] + 2 * (below[x] - above[x]) + below[right] - above[right];
   out[y * width + x] = convert_uchar_sat((abs(across) + abs(down)) / 2);
}
