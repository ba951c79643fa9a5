/* Outputs' names, such as out/{name}_{frame}.png. */
#include "runner/command/job.h"

enum {
    USUAL_DIGITS = 6,
    MOST_DIGITS = 20,
};

enum placeholder {
    NAME,
    MATCH,
    EXTENSION,
    INDEX,
    FRAME,
    LITERAL
};

static const char *const placeholders[] = {"name", "match", "ext", "index", "frame", nullptr};

struct piece {
    enum placeholder kind;
    const char *text;
    int length; /* of the text, or the least count of a number's digits */
};

static bool take_placeholder(const char **next, struct piece *piece)
{
    const char *start = *next;
    char name[32];
    size_t length = strcspn(start + 1, ":{}");
    const char *end = start + 1 + length;
    snprintf(name, sizeof name, "%.*s", (int)length, start + 1);
    ptrdiff_t kind = *start == '{' ? vxy_index_of(name, vxy_key_names(placeholders)) : -1;
    int digits = USUAL_DIGITS;
    if (*end == ':' && kind >= INDEX) {
        for (digits = 0, end++; *end >= '0' && *end <= '9' && digits <= MOST_DIGITS; end++)
            digits = digits * 10 + (*end - '0');
        end += *end == 'd';
    }
    if (kind < 0 || *end != '}' || digits > MOST_DIGITS)
        return VXY_FAIL("expected {name}, {match}, {ext}, {index} or {frame}, or {{ and }} for "
                        "braces, given '%.*s'",
                        (int)strcspn(start, "}") + 1, start);
    *piece = (struct piece){(enum placeholder)kind, .length = digits};
    *next = end + 1;
    return true;
}

static bool take_piece(const char **next, struct piece *piece)
{
    const char *start = *next;
    size_t length = strcspn(start, "{}");
    if (length == 0 && start[1] != start[0])
        return take_placeholder(next, piece);
    *piece = (struct piece){LITERAL, start, length ? (int)length : 1};
    *next += length ? length : 2;
    return true;
}

static bool is_short_frame(struct piece piece)
{
    return piece.kind == FRAME && piece.length < USUAL_DIGITS;
}

bool scan_template(const char *template, unsigned *fields)
{
    struct piece last = {LITERAL};
    struct piece piece;
    *fields = 0;
    for (const char *next = template; *next; last = piece) {
        if (!take_piece(&next, &piece))
            return VXY_FAIL_IN(template);
        if (piece.kind == LITERAL)
            continue;
        *fields |= piece.kind == FRAME ? FIELD_FRAME : FIELD_SOURCE;
        /* Frame 11 of "a" would meet frame 1 of "a1". */
        if (last.kind != LITERAL && (is_short_frame(last) || is_short_frame(piece)))
            return VXY_FAIL("%s: put a character such as _ between {frame} and its neighbour",
                            template);
    }
    return true;
}

static struct piece name_piece(const struct job *job, size_t source, enum placeholder kind)
{
    const char *path = source_path(job, source);
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : strcmp(path, "-") == 0 ? "stdin" : path;
    const char *dot = strrchr(name, '.');
    bool is_listed = job->lead && job->lead->kind != ONE_FILE;
    if (!dot || dot == name)
        dot = name + strlen(name);
    if (is_listed)
        name = path + job->lead->folder_length;
    if (kind == NAME || (kind == MATCH && !is_listed))
        return (struct piece){LITERAL, name, (int)(dot - name)};
    const char *text = kind == MATCH ? job->lead->files[source].match : dot + (*dot == '.');
    return (struct piece){LITERAL, text, (int)strlen(text)};
}

bool expand_template(const struct job *job, const char *template, size_t source, size_t frame,
                     char path[PATH_MAX])
{
    size_t used = 0;
    struct piece piece;
    *path = '\0';
    for (const char *next = template; *next && used < PATH_MAX;) {
        if (!take_piece(&next, &piece))
            return false;
        if (piece.kind < INDEX)
            piece = name_piece(job, source, piece.kind);
        if (piece.kind == LITERAL)
            used += snprintf(path + used, PATH_MAX - used, "%.*s", piece.length, piece.text);
        else
            used += snprintf(path + used, PATH_MAX - used, "%0*zu", piece.length,
                             piece.kind == FRAME ? frame : source);
    }
    return vxy_check_path_length((int)used, path);
}
