/* Files that appear whole or not at all. Errors start with the path. */
#ifndef VXL_RUNNER_FILES_COMMIT_H
#define VXL_RUNNER_FILES_COMMIT_H

#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#include "runner/common/error.h"

/* stamps.c. A stamp is a hash of all that went into a file, and is kept in an extended attribute.
 * 0 stands for something that cannot be repeated, such as a pipe, and mixing leaves it 0. */

#define VXY_FIRST_STAMP UINT64_C(0xCBF29CE484222325)

uint64_t vxy_mix(uint64_t stamp, const void *bytes, size_t size);
uint64_t vxy_mix_text(uint64_t stamp, const char *text);
uint64_t vxy_mix_number(uint64_t stamp, uint64_t number);
/* Some file systems keep no attributes, and the file is no worse for it. */
void vxy_set_stamp(int descriptor, uint64_t stamp);

enum vxy_freshness {
    VXY_STALE,   /* or missing */
    VXY_UNKNOWN, /* it is there, on a file system that keeps no stamps */
    VXY_FRESH
};

enum vxy_freshness vxy_freshness_of(const char *path, uint64_t stamp);

/* commit.c. A file is written beside its destination, under a name that follows from the
 * destination's, so that the next attempt clears up after one that was killed. */

/* It starts zeroed. */
struct vxy_pending {
    char name[PATH_MAX]; /* as given */
    char path[PATH_MAX]; /* with links resolved, so that an output goes through one */
    char temporary[PATH_MAX];
    FILE *file;
    int lock;
    bool exists;
    enum {
        VXY_NOT_STARTED,
        VXY_IN_TEMPORARY,
        VXY_EXCHANGED, /* the temporary name now holds the old file */
        VXY_RENAMED
    } state;
};

/* If another writer has the destination, this waits for it or fails. */
bool vxy_begin_file(struct vxy_pending *pending, const char *path, bool wait);
/* Closes the stream. written is the writer's result, which the stream's errors overrule. */
bool vxy_end_file(struct vxy_pending *pending, bool written, uint64_t stamp);
/* Puts all in place, or leaves every file as it was. Those not started are passed over. */
bool vxy_commit_files(struct vxy_pending *all, size_t count);
/* Ends one file and commits it, or else discards it. */
bool vxy_finish_file(struct vxy_pending *pending, bool written, uint64_t stamp);
/* Does nothing to one that is committed or not started. */
void vxy_discard_file(struct vxy_pending *pending);
/* The rest of one, to the other. The error has no path. */
bool vxy_copy_stream(FILE *from, FILE *to);
/* Removes what a killed writer of that path left. */
void vxy_clear_leftover(const char *path);

/* paths.c */

/* Takes snprintf's result for a buffer of PATH_MAX. */
bool vxy_check_path_length(int length, const char *path);
/* Creates the folders that lead to the path. */
bool vxy_make_folders(const char *path);
/* The absolute path without links, of which the last parts need not exist. */
bool vxy_resolve_path(const char *path, char resolved[PATH_MAX]);
/* Opens a file with open's flags, and locks it. -1 with errno on failure: EWOULDBLOCK if another
 * has it. */
int vxy_open_locked(const char *path, int flags, bool wait);

/* signals.c. Between these two, a signal that would end the process is only noted, so that the
 * temporary files can go first. A second one ends it at once. */

void vxy_hold_signals(void);
void vxy_release_signals(void);
/* Sets the error text if it is true. */
bool vxy_is_interrupted(void);

#endif
