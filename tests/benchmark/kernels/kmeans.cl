/* Labels each point with its nearest centre. Points are stored feature by feature. */
kernel void
assign(global int *labels, global const float *points, global const float *centres, int count,
       int centre_count, int features)
{
   int i = get_global_id(0), nearest = 0;
   float least = FLT_MAX;
   for (int centre = 0; centre < centre_count; centre++) {
      float square = 0;
      for (int f = 0; f < features; f++) {
         float apart = points[f * count + i] - centres[centre * features + f];
         square += apart * apart;
      }
      if (square < least) {
         least = square;
         nearest = centre;
      }
   }
   labels[i] = nearest;
}
