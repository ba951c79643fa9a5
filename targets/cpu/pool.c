#include "runtime/pool.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"
#include "runtime/threads.h"

enum {
    /* A thread spins this long before it sleeps. That covers the gap between two steps, or two runs
     * in a loop, where waking from sleep would cost as much as a small step. */
    SPIN_NANOSECONDS = 100000,
    /* A further caller gets no help. */
    MAX_RUNS = 16,
};

/* A ticket has a run's unclaimed tasks in its low half, then 16 bits for the helpers that it has
 * room for, and 16 for those that it has. */
static const uint64_t ROOM = (uint64_t)1 << 32, HELPER = (uint64_t)1 << 48;

struct run {
    /* A helper keeps the run alive, so only as one does a worker read the rest. */
    alignas(64) _Atomic uint64_t ticket;
    unsigned tasks, threads;
    int cpu; /* the caller's */
    vxl_task_f *function;
    const void *job;
    atomic_bool is_taken[VXL_MAX_THREADS]; /* of the numbers that tasks get as `worker` */
};

struct worker {
    struct vxl_pool *pool;
    unsigned index;
    int avoided; /* a processor that it has taken out of its affinity, or -1 */
    pthread_t thread;
};

struct vxl_pool {
    struct run runs[MAX_RUNS];
    atomic_uint open;           /* a bit for each run in use */
    atomic_uint demand;         /* the helpers that those have room for */
    atomic_uint arrived, risen; /* the seats that callers have ever claimed, and given back */
    atomic_uint callers;        /* in a seat */
    atomic_uint seats, threads, sleepers;
    atomic_uint turns; /* of vxl_pool_share */
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct vxl_fork_watch watch;
    struct worker workers[VXL_MAX_THREADS];
};

/* How deep this thread is in vxl_pool_sit, and the seats that it has claimed. */
static thread_local unsigned sittings, claim;

typedef bool condition_f(struct vxl_pool *pool, unsigned subject);

/* Workers count from 1, and the last ones give way to callers. */
static bool has_seat(struct vxl_pool *pool, unsigned worker)
{
    return worker + pool->callers <= pool->seats;
}

static bool wants_help(uint64_t ticket)
{
    return (uint32_t)ticket > 0 && ticket / HELPER < ticket % HELPER / ROOM;
}

/* The first workers do all that they can, so that the others stay asleep. */
static struct run *find_run(struct vxl_pool *pool, unsigned worker)
{
    if (worker > pool->demand || !has_seat(pool, worker))
        return nullptr;
    for (unsigned open = pool->open; open; open &= open - 1)
        if (wants_help(pool->runs[__builtin_ctz(open)].ticket))
            return &pool->runs[__builtin_ctz(open)];
    return nullptr;
}

static bool worker_is_needed(struct vxl_pool *pool, unsigned worker)
{
    return find_run(pool, worker) || pool->closing;
}

static bool helpers_have_left(struct vxl_pool *pool, unsigned run)
{
    return pool->runs[run].ticket < HELPER;
}

/* Later callers may have come and gone, if there are several seats. */
static bool is_turn_of(struct vxl_pool *pool, unsigned arrival)
{
    return (int)(arrival - pool->risen) < (int)pool->seats;
}

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static void sleep_until(struct vxl_pool *pool, condition_f *ready, unsigned subject)
{
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (!ready(pool, subject))
        pthread_cond_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

/* worker is 0 for a caller. A thread spins only in a seat that nobody else wants. */
static void await(struct vxl_pool *pool, unsigned worker, condition_f *ready, unsigned subject)
{
    uint64_t deadline = 0;
    for (unsigned spins = 1; !ready(pool, subject); spins++) {
        relax();
        if (spins % 64 != 0)
            continue;
        uint64_t now = vxl_nanoseconds();
        if (deadline == 0)
            deadline = now + SPIN_NANOSECONDS;
        if (now >= deadline || !has_seat(pool, worker)) {
            sleep_until(pool, ready, subject);
            return;
        }
    }
}

static void wake(struct vxl_pool *pool)
{
    if (pool->sleepers == 0)
        return;
    /* A sleeper that has counted itself holds the lock until it is really waiting. */
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
}

/* False if none was left. */
static bool do_task(struct run *run, unsigned number)
{
    uint64_t ticket = run->ticket;
    do {
        if ((uint32_t)ticket == 0)
            return false;
    } while (!atomic_compare_exchange_weak(&run->ticket, &ticket, ticket - 1));
    run->function(run->job, run->tasks - (uint32_t)ticket, number);
    return true;
}

/* In a virtual machine, Linux may take an idle processor for a busy one, and keep waking a worker
 * on its caller's. The two would then take turns for as long as the runs go on. */
static void avoid_cpu(struct worker *self, int cpu)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0)
        return;
    if (self->avoided >= 0)
        CPU_SET(self->avoided, &allowed);
    if ((unsigned)CPU_COUNT(&allowed) < self->pool->seats)
        return;
    CPU_CLR(cpu, &allowed);
    if (sched_setaffinity(0, sizeof(allowed), &allowed) == 0)
        self->avoided = cpu;
}

static void help(struct worker *self, struct run *run)
{
    struct vxl_pool *pool = self->pool;
    unsigned worker = self->index;
    uint64_t ticket = run->ticket;
    if (!wants_help(ticket) ||
        !atomic_compare_exchange_strong(&run->ticket, &ticket, ticket + HELPER))
        return;
    if (run->cpu == sched_getcpu())
        avoid_cpu(self, run->cpu);
    /* Its own number where it can, whose scratch memory is in this core's cache. */
    unsigned number = worker < run->threads ? worker : 1;
    while (atomic_exchange(&run->is_taken[number], true))
        number = number % (run->threads - 1) + 1;
    while (has_seat(pool, worker) && do_task(run, number))
        continue;
    run->is_taken[number] = false;
    if (atomic_fetch_sub(&run->ticket, HELPER) / HELPER == 1)
        wake(pool);
}

static void *work(void *argument)
{
    struct worker *self = argument;
    while (!self->pool->closing) {
        await(self->pool, self->index, worker_is_needed, self->index);
        struct run *run = find_run(self->pool, self->index);
        if (run)
            help(self, run);
    }
    return nullptr;
}

static void start_afresh(void *owner)
{
    struct vxl_pool *pool = owner;
    memset(pool->runs, 0, sizeof pool->runs);
    pool->open = pool->demand = pool->arrived = pool->risen = pool->callers = pool->sleepers = 0;
    pool->threads = 1;
    pthread_mutex_init(&pool->lock, nullptr);
    pthread_cond_init(&pool->changed, nullptr);
}

struct vxl_pool *vxl_pool_create(void)
{
    struct vxl_pool *pool = aligned_alloc(alignof(struct vxl_pool), sizeof(*pool));
    if (!pool)
        return nullptr;
    memset(pool, 0, sizeof(*pool));
    start_afresh(pool);
    pool->seats = 1;
    pool->watch = (struct vxl_fork_watch){start_afresh, pool};
    vxl_watch_forks(&pool->watch);
    return pool;
}

void vxl_pool_destroy(struct vxl_pool *pool)
{
    vxl_unwatch_forks(&pool->watch);
    pool->closing = true;
    wake(pool);
    for (unsigned i = 1; i < pool->threads; i++)
        pthread_join(pool->workers[i].thread, nullptr);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void vxl_pool_set_seats(struct vxl_pool *pool, unsigned seats)
{
    pool->seats = seats;
    if (pool->arrived != pool->risen)
        wake(pool);
}

vx_status vxl_pool_reserve(struct vxl_pool *pool, unsigned threads)
{
    int error = 0;
    pthread_mutex_lock(&pool->lock);
    while (pool->threads < threads && error == 0) {
        struct worker *worker = &pool->workers[pool->threads];
        *worker = (struct worker){.pool = pool, .index = pool->threads, .avoided = -1};
        error = vxl_start_thread(&worker->thread, work, worker);
        pool->threads += error == 0;
    }
    pthread_mutex_unlock(&pool->lock);
    if (error != 0)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES, "cannot start %u threads: %s", threads,
                        strerror(error));
    return VX_SUCCESS;
}

void vxl_pool_sit(struct vxl_pool *pool, unsigned threads)
{
    if (sittings++ > 0)
        return;
    claim = threads;
    unsigned arrival = atomic_fetch_add(&pool->arrived, threads);
    if (!is_turn_of(pool, arrival))
        sleep_until(pool, is_turn_of, arrival);
    pool->callers++;
}

void vxl_pool_rise(struct vxl_pool *pool)
{
    if (--sittings > 0)
        return;
    pool->callers--;
    /* The seats are of use only if another caller is there. */
    if (atomic_fetch_add(&pool->risen, claim) + claim != pool->arrived)
        wake(pool);
}

/* MAX_RUNS if all are in use. */
static unsigned open_run(struct vxl_pool *pool)
{
    unsigned index = 0;
    while (index < MAX_RUNS && atomic_fetch_or(&pool->open, 1u << index) & 1u << index)
        index++;
    return index;
}

static void run_alone(unsigned tasks, vxl_task_f *function, const void *job)
{
    for (unsigned task = 0; task < tasks; task++)
        function(job, task, 0);
}

static void run_with_help(struct vxl_pool *pool, unsigned threads, unsigned tasks,
                          vxl_task_f *function, const void *job)
{
    unsigned index = open_run(pool);
    if (index == MAX_RUNS) {
        run_alone(tasks, function, job);
        return;
    }
    struct run *run = &pool->runs[index];
    run->function = function;
    run->job = job;
    run->tasks = tasks;
    run->threads = threads;
    run->cpu = sched_getcpu();
    run->ticket = (threads - 1) * ROOM + tasks;
    pool->demand += threads - 1;
    wake(pool);
    while (do_task(run, 0))
        continue;
    await(pool, 0, helpers_have_left, index);
    pool->demand -= threads - 1;
    pool->open &= ~(1u << index);
}

void vxl_pool_run(struct vxl_pool *pool, unsigned threads, unsigned tasks, vxl_task_f *run,
                  const void *job)
{
    if (threads < 2 || tasks < 2) {
        run_alone(tasks, run, job);
        return;
    }
    /* Only in a forked child, which can also do without. */
    if (pool->threads < threads)
        vxl_pool_reserve(pool, threads);
    vxl_pool_sit(pool, threads);
    run_with_help(pool, threads, tasks, run, job);
    vxl_pool_rise(pool);
}

struct sharing {
    vxl_task_f *run;
    const void *job;
    unsigned threads, tasks;
    bool backwards;
    struct share {
        alignas(64) atomic_uint claimed;
    } *shares;
};

static void take_shares(const void *argument, unsigned, unsigned worker)
{
    const struct sharing *sharing = argument;
    for (unsigned i = 0; i < sharing->threads; i++) {
        uint64_t owner = (worker + i) % sharing->threads;
        unsigned first = (unsigned)(sharing->tasks * owner / sharing->threads);
        unsigned count = (unsigned)(sharing->tasks * (owner + 1) / sharing->threads) - first;
        atomic_uint *claimed = &sharing->shares[owner].claimed;
        for (unsigned k; *claimed < count && (k = atomic_fetch_add(claimed, 1)) < count;)
            sharing->run(sharing->job, first + (sharing->backwards ? count - 1 - k : k), worker);
    }
}

void vxl_pool_share(struct vxl_pool *pool, unsigned threads, unsigned tasks, vxl_task_f *run,
                    const void *job)
{
    if (threads < 2) {
        vxl_pool_run(pool, threads, tasks, run, job);
        return;
    }
    struct share shares[VXL_MAX_THREADS];
    for (unsigned i = 0; i < threads; i++)
        atomic_init(&shares[i].claimed, 0);
    /* A share is taken in the other direction each time, so that a step starts with the rows that
     * the one before it left in the cache. */
    const struct sharing sharing = {run, job, threads, tasks, pool->turns++ % 2, shares};
    vxl_pool_run(pool, threads, VXL_MIN(threads, tasks), take_shares, &sharing);
}
