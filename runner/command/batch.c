#include "runner/command/batch.h"

#include <malloc.h>
#include <stdlib.h>

#include "runner/command/trace.h"

enum {
    MOST_WORKERS = 64,
    LARGEST_REUSED_BLOCK = 32 << 20, /* the most that glibc allows */
};

#define TURNSTILE {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}

static void enter_in_order(struct turnstile *turnstile, size_t number)
{
    pthread_mutex_lock(&turnstile->lock);
    while (turnstile->next != number)
        pthread_cond_wait(&turnstile->moved, &turnstile->lock);
}

static void leave(struct turnstile *turnstile)
{
    turnstile->next++;
    pthread_cond_broadcast(&turnstile->moved);
    pthread_mutex_unlock(&turnstile->lock);
}

/* Only a graph with a delay needs its frames in order. */
static bool compute(struct batch *batch, struct task *task, struct ticket ticket, bool is_wanted)
{
    if (batch->job->keeps_state)
        enter_in_order(&batch->computing, ticket.number);
    else
        pthread_mutex_lock(&batch->computing.lock);
    bool ok = is_wanted && !batch->is_stopped && !vxy_is_interrupted() &&
              compute_task(&batch->engine, task);
    if (ok && is_one_sequence(batch->job)) {
        batch->history = task->stamp ? vxy_mix_number(batch->history, task->stamp) : 0;
        task->stamp = batch->history;
    }
    leave(&batch->computing);
    return ok;
}

struct worker {
    struct batch *batch;
    struct task task;
    pthread_t thread;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct batch *batch = worker->batch;
    struct task *task = &worker->task;
    struct ticket ticket;
    bool ok;
    while (next_task(batch, task, &ticket, &ok)) {
        bool is_ready = ok && ticket.has_frame && load_stills(task, false);
        bool is_made =
            compute(batch, task, ticket, is_ready) && encode_task(task, batch->ledger, false);
        enter_in_order(&batch->delivering, ticket.number);
        double begin_ms = now_ms();
        deliver_task(batch, task, ticket, ticket.has_frame ? is_made : ok);
        trace_work("deliver", source_path(batch->job, task->source), task->frame, begin_ms);
        leave(&batch->delivering);
        clear_task(task);
    }
    return nullptr;
}

/* More than the cores, since some are waiting for their turn or for a disk. */
static size_t count_workers(const struct batch *batch)
{
    vx_uint32 threads = 1;
    vxQueryContext(batch->job->context, VXL_CONTEXT_THREADS, &threads, sizeof threads);
    size_t count = threads + threads / 2;
    if (!batch->job->has_clips && count > batch->end - batch->first)
        count = batch->end - batch->first;
    return count < 1 ? 1 : count < MOST_WORKERS ? count : MOST_WORKERS;
}

/* The first is this thread. With fewer of the others than were wanted, the batch is only slower. */
static bool run_workers(struct batch *batch)
{
    struct worker workers[MOST_WORKERS];
    size_t wanted = count_workers(batch);
    size_t count = 0;
    for (; count < wanted; count++) {
        struct worker *worker = &workers[count];
        worker->batch = batch;
        if (!open_task(&worker->task, batch->job) ||
            (count > 0 && pthread_create(&worker->thread, nullptr, work, worker) != 0)) {
            close_task(&worker->task);
            break;
        }
    }
    if (count > 0)
        work(&workers[0]);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            pthread_join(workers[i].thread, nullptr);
        close_task(&workers[i].task);
    }
    return count > 0;
}

/* Frames are allocated and freed all the time, and fresh pages would cost more than most graphs. */
static void reuse_freed_memory(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LARGEST_REUSED_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_REUSED_BLOCK);
#endif
}

static bool prepare(struct batch *batch)
{
    const struct job *job = batch->job;
    batch->sources = calloc(job->source_count, sizeof *batch->sources);
    batch->outlets = calloc(job->sink_count, sizeof *batch->outlets);
    batch->feed.clips = calloc(job->input_count + 1, sizeof *batch->feed.clips);
    if (!vxy_allocated(batch->sources) || !vxy_allocated(batch->outlets) ||
        !vxy_allocated(batch->feed.clips) || !open_engine(&batch->engine, job, false) ||
        !open_journal(&batch->journal, job))
        return false;
    start_progress(&batch->progress, job, batch->end - batch->first);
    return (batch->first == batch->end || try_destinations(job, batch->first)) && find_kept(batch);
}

static bool run(struct batch *batch)
{
    reuse_freed_memory();
    bool ok = run_workers(batch) && !vxy_is_interrupted() &&
              (!batch->is_stopped ||
               VXY_FAIL("the batch has stopped%s", batch->is_graph_wrong
                                                       ? ", since every file would fail in that way"
                                                       : "; --resume continues it")) &&
              finish_outlets(batch);
    end_progress(&batch->progress, batch->engine.verifications);
    close_clips(batch);
    for (size_t i = 0; i < batch->job->sink_count; i++)
        vxy_discard_stream(&batch->outlets[i].stream);
    /* A batch that is cut short has a timeline too. */
    return save_trace() && ok;
}

static size_t first_source(const struct job *job, unsigned shard)
{
    size_t count = job->options->shard.count ? job->options->shard.count : 1;
    return (shard * (uint64_t)job->source_count + count - 1) / count;
}

enum status run_batch(const struct job *job, const struct ledger *ledger)
{
    struct shard shard = job->options->shard;
    if (shard.count > 1 && is_one_sequence(job)) {
        vxy_set_error("%s has a delay, so it must see all of the stills in order, and they cannot "
                      "be sharded",
                      job->graph_path);
        return STATUS_USAGE;
    }
    struct batch batch = {
        job,
        ledger,
        first_source(job, shard.index),
        first_source(job, shard.index + 1),
        .failed_source = SIZE_MAX,
        .feed_lock = PTHREAD_MUTEX_INITIALIZER,
        .feed.source = first_source(job, shard.index),
        .computing = TURNSTILE,
        .history = VXY_FIRST_STAMP,
        .delivering = TURNSTILE,
        .journal.descriptor = -1,
    };
    bool ok = prepare(&batch);
    vxy_hold_signals();
    ok = ok && run(&batch);
    close_journal(&batch.journal, !ok);
    vxy_release_signals();
    close_engine(&batch.engine);
    free(batch.sources);
    free(batch.outlets);
    free(batch.feed.clips);
    if (ok && batch.progress.failed > 0)
        outlast_shards(&batch);
    /* Each failed source has been reported. */
    if (ok)
        vxy_set_error("%s", "");
    return ok && batch.progress.failed == 0 ? STATUS_OK : STATUS_FAILED;
}
