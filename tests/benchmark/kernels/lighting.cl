/* Diffuse light from several lamps: structs passed by value, float3 and the geometric functions. */
typedef struct {
   float3 position, normal;
} Surface;

typedef struct {
   float3 position, colour;
} Light;

float3
illuminate(Surface surface, Light light)
{
   float3 towards = light.position - surface.position;
   float facing = fmax(dot(surface.normal, normalize(towards)), 0.0f);
   return light.colour * (facing / (1 + dot(towards, towards)));
}

kernel void
shade(global float *colours, global const Surface *surfaces, constant Light *lights, int light_count)
{
   Surface surface = surfaces[get_global_id(0)];
   surface.normal = normalize(surface.normal);
   float3 colour = 0;
   for (int i = 0; i < light_count; i++)
      colour += illuminate(surface, lights[i]);
   vstore3(colour, get_global_id(0), colours);
}
