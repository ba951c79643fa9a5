/* Runs a grid one block at a time, with a block's threads as fibers. A thread runs until it has to
 * wait. Their order reverses at each barrier and from block to block, so that a kernel that lacks a
 * barrier reads data that is not there yet. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "conformance/standin/driver.h"
#include "conformance/standin/fiber.h"

enum {
    WARP = 32,
    STACK_BYTES = 128 << 10,
    GUARD_BYTES = 64 << 10,
};

static struct thread {
    struct fiber fiber;
    struct standin_index index;
    /* While it waits in a warp operation. */
    unsigned mask, source;
    unsigned long long value;
    struct standin_exchange result;
} threads[MAX_BLOCK_THREADS];

static struct warp {
    unsigned live, waiting; /* a bit for each lane */
} warps[MAX_BLOCK_THREADS / WARP];

static struct {
    const struct standin_kernel *kernel;
    void *const *arguments;
    unsigned current, live;
    unsigned ready_count, waiting_count;
    uint16_t ready[MAX_BLOCK_THREADS], waiting[MAX_BLOCK_THREADS];
    int votes, last_votes;
} block;

static struct standin_machine machine;
static struct fiber caller;

/* Leaves from for a thread that is ready, or for the caller once the block has ended. */
static void run_next(struct fiber *from)
{
    struct fiber *to = &caller;
    if (block.ready_count) {
        block.current = block.ready[--block.ready_count];
        machine.thread = threads[block.current].index;
        machine.lane = block.current % WARP;
        to = &threads[block.current].fiber;
    } else if (block.live) {
        standin_abort("deadlock in block (%u, %u): %u threads wait at __syncthreads, %u in a warp",
                      machine.block.x, machine.block.y, block.waiting_count,
                      block.live - block.waiting_count);
    }
    if (to != from)
        fiber_switch(from, to);
}

/* As on a GPU, threads that have ended are not waited for. */
static void open_barrier(void)
{
    if (block.waiting_count < block.live)
        return;
    memcpy(block.ready, block.waiting, block.waiting_count * sizeof *block.ready);
    block.ready_count = block.waiting_count;
    block.waiting_count = 0;
    block.last_votes = block.votes;
    block.votes = 0;
}

static int barrier(int predicate)
{
    block.votes += predicate != 0;
    block.waiting[block.waiting_count++] = (uint16_t)block.current;
    open_barrier();
    run_next(&threads[block.current].fiber);
    return block.last_votes;
}

/* Completes the operation with that mask, if all of its lanes have come. */
static void open_warp(unsigned index, unsigned mask)
{
    struct warp *warp = &warps[index];
    struct thread *lanes = &threads[index * WARP];
    unsigned members = mask & warp->live, ballot = 0;
    if (members & ~warp->waiting)
        return;
    for (unsigned i = 0; i < WARP; i++) {
        if (members >> i & 1 && lanes[i].mask != mask)
            return;
        ballot |= (unsigned)(lanes[i].value != 0) << i;
    }
    for (unsigned i = 0; i < WARP; i++) {
        if (!(members >> i & 1))
            continue;
        unsigned source = lanes[i].source;
        lanes[i].result.value = members >> source & 1 ? lanes[source].value : ~0ULL / 255 * GARBAGE;
        lanes[i].result.ballot = ballot & members;
        block.ready[block.ready_count++] = (uint16_t)(index * WARP + i);
    }
    warp->waiting &= ~members;
}

static struct standin_exchange exchange(unsigned mask, unsigned long long value, unsigned source)
{
    struct thread *self = &threads[block.current];
    REQUIRE(mask >> machine.lane & 1);
    self->mask = mask;
    self->value = value;
    self->source = source % WARP;
    warps[block.current / WARP].waiting |= 1U << machine.lane;
    open_warp(block.current / WARP, mask);
    run_next(&self->fiber);
    return self->result;
}

static void fault(const char *what, const char *file, unsigned line)
{
    standin_abort("%s at %s:%u, in thread (%u, %u) of block (%u, %u)", what, file, line,
                  machine.thread.x, machine.thread.y, machine.block.x, machine.block.y);
}

/* A fiber serves the same thread of every block. */
static void run_thread(void)
{
    for (;;) {
        block.kernel->run(block.arguments);
        unsigned index = block.current / WARP;
        warps[index].live &= ~(1U << machine.lane);
        block.live--;
        for (unsigned i = 0; warps[index].waiting && i < WARP; i++)
            if (warps[index].waiting >> i & 1)
                open_warp(index, threads[index * WARP + i].mask);
        open_barrier();
        run_next(&threads[block.current].fiber);
    }
}

static void create_fibers(unsigned count)
{
    static unsigned created;
    for (; created < count; created++) {
        char *mapping = mmap(nullptr, GUARD_BYTES + STACK_BYTES, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
        REQUIRE(mapping != MAP_FAILED);
        REQUIRE(mprotect(mapping + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) == 0);
        /* Stacks that all ended on a page boundary would compete for the same cache sets. */
        fiber_create(&threads[created].fiber, mapping + GUARD_BYTES,
                     STACK_BYTES - created % 64 * 320, run_thread);
    }
}

static void run_block(unsigned count, bool reversed)
{
    const struct standin_kernel *kernel = block.kernel;
    memset(kernel->shared_begin, GARBAGE, (size_t)(kernel->shared_end - kernel->shared_begin));
    for (unsigned i = 0; i < count; i++)
        block.ready[i] = (uint16_t)(reversed ? i : count - 1 - i);
    for (unsigned first = 0; first < count; first += WARP)
        warps[first / WARP].live = count - first >= WARP ? ~0U : (1U << (count - first)) - 1;
    block.live = block.ready_count = count;
    run_next(&caller);
}

/* The last block goes first, since a kernel must not count on their order. */
void standin_run_grid(const struct standin_kernel *kernel, struct standin_index grid,
                      struct standin_index size, void *const *arguments)
{
    unsigned count = size.x * size.y;
    create_fibers(count);
    for (unsigned i = 0; i < count; i++)
        threads[i].index = (struct standin_index){i % size.x, i / size.x, 0};
    block.kernel = kernel;
    block.arguments = arguments;
    machine = (struct standin_machine){.block_size = size,
                                       .grid_size = grid,
                                       .barrier = barrier,
                                       .exchange = exchange,
                                       .fault = fault};
    *kernel->machine = &machine;
    for (unsigned y = grid.y; y-- > 0;) {
        for (unsigned x = grid.x; x-- > 0;) {
            machine.block = (struct standin_index){x, y, 0};
            run_block(count, (x + y) % 2);
        }
    }
}
