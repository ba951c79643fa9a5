/* Between the stand-in driver and a kernel that was compiled for the CPU. Both C and C++, and it
 * includes nothing, since a kernel's source defines the fixed-width types itself. */
#ifndef VXL_STANDIN_KERNEL_H
#define VXL_STANDIN_KERNEL_H

struct standin_index {
    unsigned x, y, z;
};

struct standin_exchange {
    unsigned long long value; /* that the source lane gave */
    unsigned ballot;          /* the lanes whose value was not 0 */
};

/* The running thread, and what it can ask of the driver. */
struct standin_machine {
    struct standin_index thread, block, block_size, grid_size;
    unsigned lane;
    /* Gives the number of threads whose predicate was true. */
    int (*barrier)(int predicate);
    struct standin_exchange (*exchange)(unsigned mask, unsigned long long value, unsigned source);
    void (*fault)(const char *what, const char *file, unsigned line);
};

struct standin_parameter {
    unsigned size;
    int is_pointer;
};

/* A module exports one for each kernel, under the kernel's name with this prefix. */
#define STANDIN_KERNEL_PREFIX "standin_kernel_"

struct standin_kernel {
    void (*run)(void *const *arguments);
    unsigned max_threads;
    unsigned parameter_count;
    const struct standin_parameter *parameters;
    char *shared_begin, *shared_end; /* of the whole module */
    struct standin_machine **machine;
};

/* A binary is this, followed by the path of a shared library. */
#define STANDIN_BINARY_PREFIX "stand-in " STANDIN_STAMP " "

#endif
