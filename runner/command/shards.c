/* A shard has a run of consecutive sources, so the parts of a table need only be joined in order.
 */
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "runner/command/batch.h"

#define MARK ".shard-"

enum {
    START_SPREAD_MS = 1000 /* by how much another shard may be later to open its journal */
};

/* The stamp in the name keeps the parts of different jobs apart. */
static bool part_path(const struct batch *batch, const struct sink *sink, struct shard shard,
                      char path[PATH_MAX])
{
    char whole[PATH_MAX];
    if (shard.count <= 1)
        return expand_template(batch->job, sink->template, 0, 0, path);
    if (!expand_template(batch->job, sink->template, 0, 0, whole))
        return false;
    const char *extension = strrchr(whole, '.');
    uint64_t stamp = stamp_for(batch->job, sink, batch->ledger->stamp, 0);
    return vxy_check_path_length(snprintf(path, PATH_MAX, "%.*s.%08" PRIx64 MARK "%u-of-%u%s",
                                          (int)(extension - whole), whole, stamp >> 32, shard.index,
                                          shard.count, extension),
                                 whole);
}

bool own_path(const struct batch *batch, const struct sink *sink, char path[PATH_MAX])
{
    return part_path(batch, sink, batch->job->options->shard, path);
}

/* A shard with no rows leaves an empty part, without a header. */
static bool check_header(FILE *part, char **header, FILE *table)
{
    char *line = nullptr;
    size_t size = 0;
    bool has_line = getline(&line, &size, part) > 0;
    bool ok = !has_line || !*header || strcmp(line, *header) == 0;
    if (has_line && !*header) {
        fputs(line, table);
        *header = line;
    } else {
        free(line);
    }
    return ok || VXY_FAIL("its columns differ from those of the parts before it");
}

static bool append_part(const char *path, char **header, FILE *table)
{
    FILE *part = fopen(path, "rbe");
    if (!part)
        return VXY_FAIL_ERRNO(path);
    bool ok = ((!header || check_header(part, header, table)) && vxy_copy_stream(part, table)) ||
              VXY_FAIL_IN(path);
    fclose(part);
    return ok;
}

static bool join(const char *path, char *const *parts, size_t count, uint64_t stamp)
{
    struct vxy_pending table = {};
    if (!vxy_begin_file(&table, path, true))
        return false;
    char *header = nullptr;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = append_part(parts[i], vxy_has_extension(path, ".csv") ? &header : nullptr, table.file);
    free(header);
    return vxy_finish_file(&table, ok, stamp);
}

static size_t count_present(char *const *parts, size_t count)
{
    size_t present = 0;
    for (size_t i = 0; i < count; i++)
        present += access(parts[i], F_OK) == 0;
    return present;
}

/* Several shards may find every part there. They take turns, and one that then loses a part to the
 * first one's clearing up has nothing left to do. */
static bool merge_parts(const char *path, char *const *parts, size_t count, uint64_t stamp)
{
    for (size_t i = 0; i < count; i++)
        stamp = vxy_freshness_of(parts[i], stamp) == VXY_FRESH ? stamp : 0;
    bool ok = join(path, parts, count, stamp);
    for (size_t i = 0; ok && i < count; i++)
        unlink(parts[i]);
    return ok || count_present(parts, count) < count;
}

bool merge_if_complete(struct batch *batch, const struct sink *sink)
{
    unsigned count = batch->job->options->shard.count;
    char **parts = calloc(count, sizeof *parts);
    char path[PATH_MAX];
    bool ok = vxy_allocated(parts);
    unsigned found = 0;
    while (ok && found < count &&
           (ok = part_path(batch, sink, (struct shard){found, count}, path)) &&
           access(path, F_OK) == 0)
        ok = vxy_allocated(parts[found++] = strdup(path));
    if (ok && found == count)
        ok = expand_template(batch->job, sink->template, 0, 0, path) &&
             merge_parts(path, parts, count, stamp_for(batch->job, sink, batch->ledger->stamp, 0));
    while (found > 0)
        free(parts[--found]);
    free(parts);
    return ok;
}

void outlast_shards(const struct batch *batch)
{
    struct shard shard = batch->job->options->shard;
    if (!shard.is_launched || shard.count == 1)
        return;
    double early_ms = batch->progress.start_ms + START_SPREAD_MS - now_ms();
    if (early_ms > 0)
        poll(nullptr, 0, (int)early_ms);
    await_journals(batch->job);
}

static bool place_part(char *path, const char *table, char **parts, size_t count)
{
    const char *slash = strrchr(path, '/');
    const char *mark = strstr(slash ? slash : path, MARK);
    char *end = nullptr;
    unsigned long index = mark ? strtoul(mark + strlen(MARK), &end, 10) : 0;
    if (!end || strncmp(end, "-of-", 4) != 0 || !vxy_has_extension(path, strrchr(table, '.')))
        return VXY_FAIL("%s: expected a part whose name ends like " MARK "0-of-3%s", path,
                        strrchr(table, '.'));
    unsigned long total = strtoul(end + 4, nullptr, 10);
    if (total != count || index >= count)
        return VXY_FAIL("%s: expected all %lu parts, given %zu", path, total, count);
    if (parts[index])
        return VXY_FAIL("%s: %s is from the same shard", path, parts[index]);
    parts[index] = path;
    char resolved[2][PATH_MAX];
    return vxy_resolve_path(path, resolved[0]) && vxy_resolve_path(table, resolved[1]) &&
           (strcmp(resolved[0], resolved[1]) != 0 ||
            VXY_FAIL("%s: the table may not overwrite a part", table));
}

enum status command_merge(const struct options *options)
{
    if (options->word_count < 2 || !vxy_has_extension_in(options->words[0], ".csv .jsonl") ||
        strstr(options->words[0], MARK)) {
        vxy_set_error("expected the .csv or .jsonl table to write, and then its parts");
        return STATUS_USAGE;
    }
    const char *path = options->words[0];
    size_t count = options->word_count - 1;
    char **parts = calloc(count, sizeof *parts);
    bool ok = vxy_allocated(parts);
    for (size_t i = 0; ok && i < count; i++)
        ok = place_part(options->words[1 + i], path, parts, count);
    vxy_hold_signals();
    ok = ok && join(path, parts, count, 0);
    vxy_release_signals();
    free(parts);
    return ok ? STATUS_OK : STATUS_FAILED;
}
