// Work shared by the items of a group. On a CPU a group is one item, and barriers would only slow the compiler.

#if ON_CPU
#define GROUP_SIZE 1
#define GROUP_ITEM 0
#define group_barrier()
#else
#define GROUP_SIZE ((int)get_local_size(0))
#define GROUP_ITEM ((int)get_local_id(0))
#define group_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

#define FOR_EACH_IN_GROUP(i, count) for (int i = GROUP_ITEM; i < (count); i += GROUP_SIZE)
