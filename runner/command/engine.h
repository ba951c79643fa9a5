/* One frame's way from its files, through a verified graph, to its outputs' bytes. */
#ifndef VXL_RUNNER_COMMAND_ENGINE_H
#define VXL_RUNNER_COMMAND_ENGINE_H

#include "runner/command/job.h"
#include "runner/files/records.h"

/* One frame. Only the engine's step needs the context, so many tasks can be under way at once. */
struct task {
    const struct job *job;
    size_t source, frame;
    uint64_t stamp;
    bool has_stored_yuv;      /* an input has a raw file's YUV samples */
    bool is_graph_wrong;      /* it failed as every other frame would */
    struct vxy_frame *inputs; /* no bytes for those that are not images or never change */
    /* For each output, one or the other: */
    struct vxy_frame *images;
    struct vxy_records *records;
    /* For each sink, a file, or else the rows that a table or a stream gets: */
    struct vxy_pending *files;
    struct text {
        char *bytes;
        size_t size;
    } *rows;
};

/* task.c. Call close_task whatever the result. */

bool open_task(struct task *task, const struct job *job);
/* Frees the frame's data, and discards its files unless they are committed. */
void clear_task(struct task *task);
void close_task(struct task *task);
/* The first frame of an image input. Unless may_have_more, it must be the only one. */
bool load_still(const struct job *job, const struct input *input, size_t source, bool may_have_more,
                struct vxy_frame *frame);
/* Loads the listed images that the task does not have yet. */
bool load_stills(struct task *task, bool may_have_more);
/* Makes each sink's file or rows. With wait, it waits for another process that writes a file. */
bool encode_task(struct task *task, const struct ledger *ledger, bool wait);

/* A graph verified for one combination of its images' sizes and formats. */
struct instance {
    vx_graph graph;
    vx_uint32 node_count;  /* 0 if the outputs are only parts of inputs */
    vx_reference *objects; /* held: the job's inputs, then its outputs */
    size_t bytes;
    size_t source, first_source; /* whose values it has, and whose it was built for */
};

enum {
    MOST_INSTANCES = 16
};

/* One thread uses it at a time. */
struct engine {
    const struct job *job;
    struct vxy_frame *constants; /* for each input: an image that every frame shares */
    struct instance instances[MOST_INSTANCES]; /* the latest used first */
    size_t instance_count;
    size_t verifications;
    bool is_in_clip;
    bool is_graph_wrong; /* it is refused whatever the source */
};

/* engine.c. Call close_engine whatever the result. */

bool open_engine(struct engine *engine, const struct job *job, bool may_have_more);
void close_engine(struct engine *engine);
/* Makes instances[0] the one for the task, with the task's inputs in it. */
bool prepare_instance(struct engine *engine, const struct task *task);
bool process_instance(const struct instance *instance);
/* Both of those, and then the outputs go to the task. */
bool compute_task(struct engine *engine, struct task *task);

/* instance.c */

bool make_instance(struct engine *engine, const struct task *task, struct instance *made);
void release_instance(const struct job *job, struct instance *instance);
/* Whether make_instance would refuse every source as it just has this one. Keeps the error text. */
bool is_graph_at_fault(struct engine *engine, const struct task *task);
/* Gives the inputs that are not images the source's values. *is_held says whether they hold them.
 */
bool update_values(const struct engine *engine, struct instance *instance, size_t source,
                   bool *is_held);

/* run.c: a job made ready for its first frame. */

struct single {
    struct job job;
    struct engine engine;
    struct task task;
};

/* For commands that write nothing. Call close_single whatever the result. */
enum status open_single(struct single *single, const struct options *options);
void close_single(struct single *single);

#endif
