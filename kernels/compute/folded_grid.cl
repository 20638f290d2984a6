// Comes before every program on PoCL's CPU devices, where all groups of a launch are queued along z, and the global
// offset carries their true numbers along x and y. The work-item functions below undo that.
//
// PoCL (up to version 3 at least) loads a kernel anew whenever a launch is wider along x or y than any before it, and
// aborts if another queue of the process is running that kernel at the time. Folded launches all have one width.

// PoCL may take these numbers to be below 65535. Adding a multiple of the offset along z, which is 0, leaves them as
// they are, and the compiler without that bound.
static inline uint cutout_unbounded(size_t value) {
    return value + (get_global_offset(2) << 16);
}

static inline size_t cutout_num_groups(uint axis) {
    const uint across = cutout_unbounded(get_global_offset(0)), down = cutout_unbounded(get_global_offset(1));
    return axis == 0 ? across : axis == 1 ? down : axis == 2 ? cutout_unbounded(get_num_groups(2)) / across / down : 1;
}

static inline size_t cutout_group_id(uint axis) {
    const uint group = cutout_unbounded(get_group_id(2)), across = cutout_num_groups(0), down = cutout_num_groups(1);
    return axis == 0 ? group % across : axis == 1 ? group / across % down : axis == 2 ? group / across / down : 0;
}

#define get_num_groups(axis) cutout_num_groups(axis)
#define get_group_id(axis) cutout_group_id(axis)
#define get_global_size(axis) (cutout_num_groups(axis) * get_local_size(axis))
#define get_global_id(axis) (cutout_group_id(axis) * get_local_size(axis) + get_local_id(axis))
#define get_global_offset(axis) ((size_t)0)
