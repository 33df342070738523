/* Sub-group functions against what plain code computes for any sub-group size. A result has a bit for each
 * check that fails. The group of 37 leaves the last sub-group partial. */
//! source-only
//! options "-cl-std=CL3.0"
//! require __opencl_c_subgroups

#define CHECK(holds) (failed |= !(holds) << checks++)
#define START                                                                                                \
   uint lane = get_sub_group_local_id(), size = get_sub_group_size(), failed = 0, checks = 0
#define FINISH out[get_global_id(0)] = failed

//! run uniform range 37 group 37  out uint 0*37
kernel void uniform(global uint *out)
{
   START;
   CHECK(get_sub_group_id() * get_max_sub_group_size() + lane == get_local_id(0));
   CHECK(get_num_sub_groups() == (37 + get_max_sub_group_size() - 1) / get_max_sub_group_size());
   CHECK(sub_group_reduce_add(lane) == size * (size - 1) / 2);
   CHECK(sub_group_scan_exclusive_add(2L) == 2 * lane);
   CHECK(sub_group_scan_inclusive_max((float)lane) == lane);
   CHECK(sub_group_reduce_min((char)-lane) == (char)(1 - size));
   CHECK(sub_group_broadcast((short3)(1, lane, 3), size - 1).y == size - 1);
   CHECK(sub_group_any(lane == size - 1) && !sub_group_all(lane != 0));
   FINISH;
}

//! run divergent range 37 group 37  out uint 0*37
kernel void divergent(global uint *out)
{
   START;
   if (lane & 1) {
      CHECK(!sub_group_elect() == (lane != 1));
      CHECK(sub_group_broadcast_first(lane) == 1);
      CHECK(sub_group_non_uniform_all_equal(lane & 1));
      CHECK(!sub_group_non_uniform_all_equal((float)lane) == (size > 3));
      CHECK(sub_group_non_uniform_reduce_add(1) == size / 2);
      CHECK(sub_group_non_uniform_scan_exclusive_xor(1) == (lane / 2 & 1));
      CHECK(sub_group_non_uniform_scan_inclusive_mul(-1.0f) == (lane & 2 ? 1 : -1));
      CHECK(sub_group_non_uniform_reduce_logical_and(lane));
   }
   FINISH;
}

//! run ballots range 37 group 37  out uint 0*37
kernel void ballots(global uint *out)
{
   START;
   uint4 thirds = sub_group_ballot(lane % 3 == 0);
   CHECK(sub_group_ballot_bit_count(thirds) == (size + 2) / 3);
   CHECK(sub_group_ballot_inclusive_scan(thirds) == lane / 3 + 1);
   CHECK(sub_group_ballot_exclusive_scan(thirds) == (lane + 2) / 3);
   CHECK(!sub_group_inverse_ballot(thirds) == (lane % 3 != 0));
   CHECK(sub_group_ballot_bit_extract(thirds, 0));
   CHECK(sub_group_ballot_find_msb(thirds) == (size - 1) / 3 * 3);
   CHECK(sub_group_ballot_find_lsb(get_sub_group_ge_mask()) == lane);
   CHECK(sub_group_ballot_find_msb(get_sub_group_eq_mask()) == lane);
   CHECK(sub_group_ballot_bit_count(get_sub_group_lt_mask()) == lane);
   CHECK(sub_group_ballot_bit_count(get_sub_group_le_mask()) == lane + 1);
   CHECK(sub_group_ballot_bit_count(get_sub_group_gt_mask()) == get_max_sub_group_size() - lane - 1);
   FINISH;
}

/* These need whole sub-groups. */
//! run shuffles range 128 group 128  out uint 0*128
kernel void shuffles(global uint *out)
{
   START;
   uint up = sub_group_shuffle_up(lane, 1), down = sub_group_shuffle_down(lane, 2);
   CHECK(lane < 1 || up == lane - 1);
   CHECK(lane + 2 >= size || down == lane + 2);
   CHECK(sub_group_shuffle((ulong)lane << 40, size - 1 - lane) == (ulong)(size - 1 - lane) << 40);
   CHECK(sub_group_shuffle_xor((uchar)lane, 3) == (lane ^ 3));
   CHECK(sub_group_rotate(lane, -1) == (lane + size - 1) % size);
   CHECK(sub_group_clustered_rotate(lane, 1, 4) == lane / 4 * 4 + (lane + 1) % 4);
   CHECK(sub_group_clustered_reduce_add(lane, 2) == lane / 2 * 4 + 1);
   FINISH;
}
