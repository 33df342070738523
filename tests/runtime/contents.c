/* Random commands that nobody waits for, on every kind of memory, against a model on the host. */
#include "tests/runtime/fixture.h"
#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH 512
#define SIZE ((size_t)WIDTH * 384)
#define OBJECTS 3
#define STEPS 64

static const char source[] = "kernel void mix(global uchar *from, global uchar *to) { to[get_global_id(0)] "
                             "+= 3 * from[get_global_id(0)] + 1; }\n"
                             "kernel void shade(read_only image2d_t from, write_only image2d_t to) {\n"
                             "   int2 at = (int2)(get_global_id(0) % 512, get_global_id(0) / 512);\n"
                             "   write_imageui(to, at, (read_imageui(from, at) * 5 + 1) & 255);\n"
                             "}\n";

enum placement {
   OWN,
   ALIGNED_HOST,
   UNALIGNED_HOST
};

struct scene {
   uint32_t device_count;
   enum placement placement;
   bool has_buffers, has_images;

   struct random random;
   uint32_t current; /* The device of the next command. */
   struct runtime_queue *queues[2];
   struct runtime_event *last, *next;
   struct runtime_request request;
   struct runtime_memory *objects[OBJECTS], *images[OBJECTS];
   uint8_t *host[OBJECTS];
   uint8_t model[OBJECTS][SIZE];
   uint8_t *given[STEPS],
      *expected[STEPS]; /* The host memory of each step, and what it must hold in the end. */
};

static struct runtime_program *programs[2];

static uint8_t *
noise(struct scene *scene)
{
   uint64_t *words = malloc(SIZE);
   for (size_t i = 0; i < SIZE / sizeof(*words); i++)
      words[i] = random_bits(&scene->random);
   return (uint8_t *)words;
}

/* Follows the previous command, on whichever device that was. */
static const struct runtime_request *
next_request(struct scene *scene, bool blocking)
{
   if (scene->last)
      runtime_event_release(scene->last);
   scene->last = scene->next;
   scene->request = (struct runtime_request){scene->queues[scene->current], &scene->last, scene->last != NULL,
                                             blocking, &scene->next};
   return &scene->request;
}

static struct runtime_transfer
random_transfer(struct random *random)
{
   bool flat = random_below(random, 2);
   struct runtime_transfer transfer = {
      .region = {1 + random_below(random, SIZE >> random_below(random, 12)), 1, 1}};
   size_t *region = transfer.region;
   /* Now and then, there are more rows than one Vulkan command takes. */
   for (int i = 0; i < 3 && !flat; i++)
      region[i] = 1 + random_below(random, i ? 19 : 200);
   for (struct runtime_layout *side = &transfer.source; side;
        side = side == &transfer.source ? &transfer.destination : NULL) {
      side->row_pitch = region[0] + (flat ? 0 : 7 * random_below(random, 2));
      side->slice_pitch = side->row_pitch * (region[1] + (flat ? 0 : random_below(random, 2)));
      side->offset = random_below(random, SIZE - side->slice_pitch * region[2] + 1);
   }
   return transfer;
}

static void
copy_in_model(uint8_t *to, const uint8_t *from, const struct runtime_transfer *transfer)
{
   const struct runtime_layout *a = &transfer->source, *b = &transfer->destination;
   for (size_t z = 0; z < transfer->region[2]; z++) {
      for (size_t y = 0; y < transfer->region[1]; y++)
         memcpy(to + b->offset + y * b->row_pitch + z * b->slice_pitch,
                from + a->offset + y * a->row_pitch + z * a->slice_pitch, transfer->region[0]);
   }
}

static void
fill(struct scene *scene, uint32_t to, const uint8_t *pattern)
{
   size_t unit = (size_t)1 << random_below(&scene->random, 8);
   size_t size = unit * random_below(&scene->random, SIZE / unit >> random_below(&scene->random, 8));
   size_t offset = unit * random_below(&scene->random, (SIZE - size) / unit);
   assert_success(
      runtime_enqueue_fill(next_request(scene, false), scene->objects[to], offset, size, pattern, unit));
   for (size_t i = 0; i < size; i++)
      scene->model[to][offset + i] = pattern[i % unit];
}

static void
map(struct scene *scene, uint32_t index, const uint8_t *bytes)
{
   size_t size = 1 + random_below(&scene->random, SIZE),
          offset = random_below(&scene->random, SIZE - size + 1);
   uint32_t flags = 1 + random_below(&scene->random, 3);
   void *pointer;
   assert_success(
      runtime_enqueue_map(next_request(scene, true), scene->objects[index], offset, size, flags, &pointer));
   if (scene->placement != OWN)
      assert_ptr_equal(pointer, scene->host[index] + (scene->placement == UNALIGNED_HOST) + offset);
   if (flags & RUNTIME_MAP_READ)
      assert_memory_equal(pointer, scene->model[index] + offset, size);
   if (flags & RUNTIME_MAP_WRITE)
      memcpy(pointer, memcpy(scene->model[index] + offset, bytes, size), size);
   assert_success(runtime_enqueue_unmap(next_request(scene, false), scene->objects[index], pointer));
}

static void
run_kernel(struct scene *scene, uint32_t from, uint32_t to)
{
   bool images = scene->has_images && (!scene->has_buffers || random_below(&scene->random, 2));
   struct runtime_memory **objects = images ? scene->images : scene->objects;
   launch(next_request(scene, false), find_kernel(programs[scene->current], images ? "shade" : "mix"),
          SIZE / 4, ARGUMENTS({.memory = objects[from]}, {.memory = objects[to]}));
   for (size_t i = 0; i < SIZE / 4; i++)
      scene->model[to][i] =
         images ? scene->model[from][i] * 5 + 1 : scene->model[to][i] + 3 * scene->model[from][i] + 1;
}

static void
take_step(struct scene *scene, int step)
{
   uint32_t from = random_below(&scene->random, OBJECTS),
            to = (from + 1 + random_below(&scene->random, 2)) % OBJECTS;
   struct runtime_memory *source_object = scene->objects[from], *destination = scene->objects[to];
   struct runtime_transfer transfer = random_transfer(&scene->random);
   uint8_t *given = scene->given[step] = noise(scene);
   scene->expected[step] = memcpy(malloc(SIZE), given, SIZE);
   scene->current = random_below(&scene->random, scene->device_count);

   switch (random_below(&scene->random, 7)) {
   case 0:
      assert_success(runtime_enqueue_read(next_request(scene, false), source_object, given, &transfer));
      copy_in_model(scene->expected[step], scene->model[from], &transfer);
      break;
   case 1:
      /* The source may be what an earlier read has yet to fill. */
      step -= random_below(&scene->random, MIN(step + 1, 4));
      assert_success(
         runtime_enqueue_write(next_request(scene, false), scene->given[step], destination, &transfer));
      copy_in_model(scene->model[to], scene->expected[step], &transfer);
      break;
   case 2:
      assert_success(runtime_enqueue_copy(next_request(scene, false), source_object, destination, &transfer));
      copy_in_model(scene->model[to], scene->model[from], &transfer);
      break;
   case 3: fill(scene, to, given); break;
   case 4: map(scene, to, given); break;
   default: run_kernel(scene, from, to);
   }
}

static void
create_object(struct scene *scene, int index)
{
   uint8_t *contents = noise(scene);
   memcpy(scene->model[index], contents, SIZE);
   struct runtime_image_description image = {COMPILER_IMAGE_2D,
                                             {0, 10},
                                             1,
                                             {WIDTH, SIZE / WIDTH, 1},
                                             .storage = {devices, scene->device_count, SIZE, contents}};
   scene->host[index] = aligned_alloc(256, SIZE + 256);
   if (scene->placement != OWN)
      image.storage.host_pointer =
         memcpy(scene->host[index] + (scene->placement == UNALIGNED_HOST), contents, SIZE);

   if (scene->has_buffers)
      assert_success(runtime_buffer_create(&image.storage, &image.parent));
   if (scene->has_images)
      assert_success(runtime_image_create(&image, &scene->images[index]));
   scene->objects[index] = scene->has_buffers ? image.parent : scene->images[index];
   free(contents);
}

static void
check_and_free(struct scene *scene)
{
   static uint8_t final[SIZE];
   for (int i = 0; i < OBJECTS; i++) {
      assert_success(
         runtime_enqueue_read(next_request(scene, true), scene->objects[i], final, BYTES(0, 0, SIZE)));
      assert_int_equal(memcmp(final, scene->model[i], SIZE), 0);
      runtime_memory_release(scene->objects[i]);
      if (scene->has_buffers && scene->has_images)
         runtime_memory_release(scene->images[i]);
      free(scene->host[i]);
   }
   for (int i = 0; i < STEPS; i++) {
      assert_int_equal(memcmp(scene->given[i], scene->expected[i], SIZE), 0);
      free(scene->given[i]);
      free(scene->expected[i]);
   }
   runtime_event_release(scene->last);
   runtime_event_release(scene->next);
}

static void
play_every_scene(void **state)
{
   static struct scene scene;
   for (int i = 0; i < 2; i++)
      programs[i] = make_program(devices[i], source);
   for (int number = 0; number < 2 * 3 * 3; number++) {
      scene = (struct scene){1 + number % 2, number / 2 % 3, number / 6 != 0, number / 6 != 1, {number}};
      for (int i = 0; i < 2; i++)
         assert_success(runtime_queue_create(devices[i], random_below(&scene.random, 4), &scene.queues[i]));
      for (int i = 0; i < OBJECTS; i++)
         create_object(&scene, i);
      for (int step = 0; step < STEPS; step++)
         take_step(&scene, step);
      check_and_free(&scene);
      for (int i = 0; i < 2; i++)
         runtime_queue_destroy(scene.queues[i]);
   }
   for (int i = 0; i < 2; i++)
      runtime_program_release(programs[i]);
}

/* Several chunks where it is staged, and a block of its own. */
static void
a_large_buffer_crosses_devices(void **state)
{
   const size_t count = (17 << 18) + 3, size = count * sizeof(uint32_t);
   uint32_t *words = malloc(size), *result = malloc(size);
   for (size_t i = 0; i < count; i++)
      words[i] = i * 2654435761;
   struct runtime_memory *buffer;
   assert_success(runtime_buffer_create(
      &(struct runtime_buffer_description){(struct runtime_device *[]){devices[1], devices[0]}, 2, size,
                                           words},
      &buffer));
   assert_success(runtime_enqueue_migrate(LATER(), &buffer, 1));
   assert_success(runtime_enqueue_read(NOW, buffer, result, BYTES(0, 0, size)));
   assert_int_equal(memcmp(words, result, size), 0);
   runtime_memory_release(buffer);
   free(words);
   free(result);
}

static void
two_devices_write_halves_of_a_buffer_at_once(void **state)
{
   static uint8_t bytes[SIZE];
   struct runtime_memory *whole, *zeros, *halves[2];
   struct runtime_queue *queues[2];
   assert_success(
      runtime_buffer_create(&(struct runtime_buffer_description){devices, 2, SIZE, bytes}, &whole));
   assert_success(
      runtime_buffer_create(&(struct runtime_buffer_description){devices, 2, SIZE, bytes}, &zeros));
   for (int i = 0; i < 2; i++) {
      programs[i] = make_program(devices[i], source);
      assert_success(runtime_queue_create(devices[i], 0, &queues[i]));
      assert_success(runtime_buffer_create_range(whole, i * SIZE / 2, SIZE / 2, &halves[i]));
   }
   for (int i = 0; i < 40; i++)
      launch(&(struct runtime_request){queues[i % 2]}, find_kernel(programs[i % 2], "mix"), SIZE / 2,
             ARGUMENTS({.memory = zeros}, {.memory = halves[i % 2]}));
   for (int i = 0; i < 2; i++) {
      assert_success(runtime_queue_finish(queues[i]));
      runtime_queue_destroy(queues[i]);
      runtime_memory_release(halves[i]);
      runtime_program_release(programs[i]);
   }
   assert_success(runtime_enqueue_read(NOW, whole, bytes, BYTES(0, 0, SIZE)));
   for (size_t i = 0; i < SIZE; i++)
      assert_int_equal(bytes[i], 20);
   runtime_memory_release(whole);
   runtime_memory_release(zeros);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(play_every_scene),
      cmocka_unit_test(a_large_buffer_crosses_devices),
      cmocka_unit_test(two_devices_write_halves_of_a_buffer_at_once),
   };
   return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
