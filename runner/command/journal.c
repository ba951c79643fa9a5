/* Each source has a record for each frame's rows in each table, and then one that ends it. Whatever
 * follows the last such end was cut short, and is dropped. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "runner/command/batch.h"

#define MAGIC UINT32_C(0x314A5856)
#define END_OF_SOURCE UINT32_MAX

struct record {
    uint32_t magic, sink;
    uint64_t count; /* of the bytes that follow, or at an end, of the source's frames */
    uint64_t stamp;
};

static bool read_at(const struct journal *journal, void *bytes, size_t size, off_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(journal->descriptor, (char *)bytes + done, size - done, offset + (off_t)done);
        if (count <= 0)
            return count ? VXY_FAIL_ERRNO(journal->path)
                         : VXY_FAIL("%s: the file is truncated", journal->path);
        done += count;
    }
    return true;
}

static bool append(struct journal *journal, const void *bytes, size_t size)
{
    for (size_t done = 0; journal->descriptor >= 0 && done < size;) {
        ssize_t count =
            pwrite(journal->descriptor, (const char *)bytes + done, size - done, journal->end);
        if (count < 0)
            return VXY_FAIL_ERRNO(journal->path);
        done += count;
        journal->end += count;
    }
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    uint64_t first = ((const struct entry *)a)->stamp;
    uint64_t second = ((const struct entry *)b)->stamp;
    return (first > second) - (first < second);
}

static bool read_earlier(struct journal *journal)
{
    off_t size = lseek(journal->descriptor, 0, SEEK_END);
    struct record record;
    for (off_t at = 0; read_at(journal, &record, sizeof record, at) && record.magic == MAGIC;) {
        at += sizeof record;
        if (record.sink != END_OF_SOURCE) {
            at += record.count < (uint64_t)size ? (off_t)record.count : size;
            continue;
        }
        struct entry *grown = vxy_grow(journal->earlier, journal->earlier_count, sizeof *grown);
        if (!grown)
            return false;
        journal->earlier = grown;
        journal->earlier[journal->earlier_count++] =
            (struct entry){record.stamp, journal->start, at, record.count};
        journal->start = at;
    }
    if (journal->earlier)
        qsort(journal->earlier, journal->earlier_count, sizeof *journal->earlier, compare_entries);
    return true;
}

/* In the folder that the first output's names start with. A run that writes the same outputs, from
 * whatever inputs, takes the same journal. */
static bool name_journal(const struct job *job, const struct sink *sink, unsigned shard,
                         char path[PATH_MAX])
{
    uint64_t key =
        vxy_mix_number(vxy_mix_number(VXY_FIRST_STAMP, shard), job->options->shard.count);
    for (size_t i = 0; i < job->output_count; i++)
        key = vxy_mix_text(vxy_mix_text(key, job->outputs[i].port->name), job->outputs[i].spec);
    int length = (int)strcspn(sink->template, "{}");
    while (length > 0 && sink->template[length - 1] != '/')
        length--;
    return vxy_check_path_length(
        snprintf(path, PATH_MAX, "%.*s.vxlite-%016" PRIx64 ".journal", length, sink->template, key),
        sink->template);
}

/* NULL if only the standard output is written. */
static const struct sink *first_on_disk(const struct job *job)
{
    const struct sink *sink = job->sinks + is_standard_output(job->sinks);
    return sink < job->sinks + job->sink_count ? sink : nullptr;
}

void await_journals(const struct job *job)
{
    const struct sink *sink = first_on_disk(job);
    char path[PATH_MAX];
    for (unsigned shard = 0; sink && shard < job->options->shard.count; shard++) {
        int descriptor =
            name_journal(job, sink, shard, path) ? vxy_open_locked(path, O_RDWR, true) : -1;
        if (descriptor >= 0)
            close(descriptor);
    }
}

bool open_journal(struct journal *journal, const struct job *job)
{
    const struct sink *sink = first_on_disk(job);
    *journal = (struct journal){.descriptor = -1};
    if (!sink)
        return true;
    if (!name_journal(job, sink, job->options->shard.index, journal->path) ||
        !make_way(job, sink, journal->path))
        return false;
    journal->descriptor = vxy_open_locked(journal->path, O_RDWR | O_CREAT, false);
    if (journal->descriptor < 0 && errno == EWOULDBLOCK) {
        fprintf(stderr,
                "%s: waiting for another vxlite that writes it; to share a batch between "
                "processes, use --shard\n",
                sink->template);
        journal->descriptor = vxy_open_locked(journal->path, O_RDWR | O_CREAT, true);
    }
    if (journal->descriptor < 0)
        return VXY_FAIL("%s: cannot create a file in its folder: %s", sink->template,
                        strerror(errno));
    if (job->options->resume && !read_earlier(journal))
        return false;
    drop_entry(journal);
    return true;
}

struct entry find_entry(const struct journal *journal, uint64_t stamp)
{
    const struct entry *found = nullptr;
    if (stamp && journal->earlier)
        found = bsearch(&(struct entry){stamp}, journal->earlier, journal->earlier_count,
                        sizeof *found, compare_entries);
    return found ? *found : (struct entry){};
}

bool add_rows(struct journal *journal, size_t sink, struct text rows)
{
    return append(journal, &(struct record){MAGIC, sink, rows.size}, sizeof(struct record)) &&
           append(journal, rows.bytes, rows.size);
}

bool finish_entry(struct journal *journal, uint64_t stamp, size_t frames, struct entry *entry)
{
    if (!append(journal, &(struct record){MAGIC, END_OF_SOURCE, frames, stamp},
                sizeof(struct record)))
        return false;
    *entry = (struct entry){stamp, journal->start, journal->end, frames};
    journal->start = journal->end;
    return true;
}

void drop_entry(struct journal *journal)
{
    journal->end = journal->start;
    /* Where this fails, the next records overwrite those that are dropped. */
    if (journal->descriptor >= 0 && ftruncate(journal->descriptor, journal->end) != 0)
        return;
}

bool copy_rows(const struct journal *journal, struct entry entry, size_t sink,
               struct vxy_stream *table)
{
    bool has_header = vxy_has_extension(table->pending.name, ".csv");
    struct record record;
    for (off_t at = entry.start; at < entry.end; at += (off_t)(sizeof record + record.count)) {
        if (!read_at(journal, &record, sizeof record, at))
            return false;
        if (record.sink == END_OF_SOURCE)
            break;
        if (record.sink != sink)
            continue;
        char *rows = malloc(record.count + 1);
        bool ok = vxy_allocated(rows) &&
                  read_at(journal, rows, record.count, at + (off_t)sizeof record) &&
                  vxy_add_text(table, rows, record.count, has_header);
        free(rows);
        if (!ok)
            return false;
    }
    return true;
}

void close_journal(struct journal *journal, bool keep)
{
    free(journal->earlier);
    if (journal->descriptor < 0)
        return;
    if (!keep || lseek(journal->descriptor, 0, SEEK_END) == 0)
        unlink(journal->path);
    close(journal->descriptor);
}
