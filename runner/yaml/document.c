/* Builds the tree from libyaml's events. Its own loader has no limit on nesting or on aliases. */
#include "runner/yaml/document.h"

#include <errno.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <yaml.h>

enum {
    MOST_TAG_DIRECTIVES = 64 /* libyaml compares each with all of the others */
};

static bool starts_with_path(const char *path)
{
    return strncmp(vxy_error_text(), path, strlen(path)) == 0 &&
           vxy_error_text()[strlen(path)] == ':';
}

void vxy_add_path(const char *path)
{
    if (!starts_with_path(path))
        (void)VXY_FAIL_IN(path);
}

/* A cause that has its own place in that file is the more exact. */
void vxy_add_place(struct vxy_place place)
{
    if (starts_with_path(place.path) &&
        strspn(vxy_error_text() + strlen(place.path) + 1, "0123456789") > 0)
        return;
    if (place.param)
        vxy_set_error("in the value set for '%s': %s", place.param, vxy_error_text());
    vxy_set_error("%s:%u:%u: %s", place.path, place.line, place.column, vxy_error_text());
}

struct reader {
    struct vxy_pool *pool;
    yaml_parser_t parser;
    yaml_event_t event;
    struct vxy_place origin;
    FILE *file;
    size_t bytes_read;
    int read_error;
    size_t weight; /* of all that has been read */
    struct vxy_index anchors;
};

/* A collection's entries while it is being read. */
struct entries {
    struct vxy_entry *items;
    size_t count;
};

/* The keys of a mapping that is being read are an index of the values themselves. */
static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct vxy_value *)a)->text, ((const struct vxy_value *)b)->text);
}

static struct vxy_place place_of(const struct reader *reader, yaml_mark_t mark)
{
    if (reader->origin.param)
        return reader->origin;
    return (struct vxy_place){reader->origin.path, mark.line + 1, mark.column + 1};
}

static bool fail_at_mark(const struct reader *reader, yaml_mark_t mark)
{
    vxy_add_place(place_of(reader, mark));
    return false;
}

static bool fail_here(const struct reader *reader)
{
    return fail_at_mark(reader, reader->event.start_mark);
}

/* libyaml gives only the offset of a byte that it cannot decode. */
static yaml_mark_t mark_of_offset(const struct reader *reader, size_t offset)
{
    yaml_mark_t mark = {};
    if (!reader->file || fseek(reader->file, 0, SEEK_SET) != 0)
        return reader->parser.mark;
    for (int byte; mark.index < offset && (byte = getc(reader->file)) != EOF; mark.index++) {
        mark.line += byte == '\n';
        mark.column = byte == '\n' ? 0 : mark.column + 1;
    }
    return mark;
}

static bool has_too_many_tags(const yaml_parser_t *parser)
{
    return parser->tag_directives.top - parser->tag_directives.start > MOST_TAG_DIRECTIVES;
}

static bool next_event(struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    if (reader->bytes_read > VXY_MAX_FILE_BYTES)
        return VXY_FAIL("%s: the file is over the limit of %d MiB", reader->origin.path,
                        VXY_MAX_FILE_BYTES >> 20);
    if (has_too_many_tags(parser))
        return VXY_FAIL("%s: the file is over the limit of %d %%TAG directives",
                        reader->origin.path, MOST_TAG_DIRECTIVES);
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return vxy_allocated(nullptr);
    if (reader->read_error)
        return VXY_FAIL("%s: %s", reader->origin.path, strerror(reader->read_error));
    if (parser->error == YAML_READER_ERROR) {
        vxy_set_error("expected YAML as UTF-8 text: %s", parser->problem);
        return fail_at_mark(reader, mark_of_offset(reader, parser->problem_offset));
    }
    vxy_set_error("%s", parser->problem);
    if (parser->context && reader->file)
        vxy_set_error("%s %s that starts on line %zu", vxy_error_text(), parser->context,
                      parser->context_mark.line + 1);
    /* A line that is too deep gives the first of these, and one that is too shallow the second. */
    if (reader->file && (strstr(vxy_error_text(), "mapping values are not allowed") ||
                         strstr(vxy_error_text(), "while parsing a block")))
        vxy_set_error("%s; check the indentation", vxy_error_text());
    if (reader->file && strstr(vxy_error_text(), "while parsing a flow"))
        vxy_set_error("%s; inside { } or [ ], an element such as 'past[-1]' needs its quotes",
                      vxy_error_text());
    int next = parser->error == YAML_SCANNER_ERROR && parser->unread ? *parser->buffer.pointer : 0;
    if (next == '\t')
        vxy_set_error("found a tab; YAML is indented with spaces");
    else if (next == '`' || next == '@')
        vxy_set_error("found '%c', which cannot start a YAML value", next);
    return fail_at_mark(reader, parser->problem_mark);
}

static bool append(struct entries *entries, struct vxy_entry entry)
{
    struct vxy_entry *items = vxy_grow(entries->items, entries->count, sizeof *items);
    if (!items)
        return false;
    entries->items = items;
    entries->items[entries->count++] = entry;
    return true;
}

/* A key that is there already is an error, unless this one comes from a merge. */
static bool add_key(struct entries *entries, struct vxy_index *keys, struct vxy_entry entry,
                    bool is_merged)
{
    if (entry.key->kind == VXY_LIST || entry.key->kind == VXY_MAPPING)
        return VXY_FAIL_AT(entry.key, "expected a name as a key, given a list or a mapping");
    const struct vxy_value *const *first = tfind(entry.key, &keys->tree, compare_keys);
    if (first)
        return is_merged || VXY_FAIL_AT(entry.key, "repeated key '%.80s' (the first is on line %u)",
                                        entry.key->text, (*first)->place.line);
    return vxy_allocated(tsearch(entry.key, &keys->tree, compare_keys)) && append(entries, entry);
}

static bool merge(struct entries *entries, struct vxy_index *keys, const struct vxy_value *source)
{
    if (source->kind != VXY_MAPPING && source->kind != VXY_LIST)
        return VXY_FAIL_AT(source, "expected a mapping to merge, or a list of them");
    for (size_t i = 0; i < source->count; i++) {
        if (source->kind == VXY_LIST ? !merge(entries, keys, source->entries[i].value)
                                     : !add_key(entries, keys, source->entries[i], true))
            return false;
    }
    return true;
}

static struct vxy_value *read_value(struct reader *reader, unsigned depth);

static bool read_list(struct reader *reader, unsigned depth, struct entries *entries)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        struct vxy_entry entry = {.value = read_value(reader, depth)};
        if (!entry.value || !append(entries, entry))
            break;
    }
    return false;
}

static bool read_mapping(struct reader *reader, unsigned depth, struct entries *entries)
{
    struct vxy_index keys = {};
    const struct vxy_value *merged = nullptr;
    bool ok;
    while ((ok = next_event(reader)) && reader->event.type != YAML_MAPPING_END_EVENT) {
        struct vxy_entry entry = {.key = read_value(reader, depth)};
        ok = entry.key && next_event(reader) && (entry.value = read_value(reader, depth));
        if (ok && strcmp(entry.key->text, "<<") != 0)
            ok = add_key(entries, &keys, entry, false);
        else if (ok && merged)
            ok = VXY_FAIL_AT(entry.key, "repeated key '<<'; merge several with <<: [*a, *b]");
        else
            merged = entry.value;
        if (!ok)
            break;
    }
    ok = ok && (!merged || merge(entries, &keys, merged));
    vxy_free_index(&keys);
    return ok;
}

static bool check_depth(const struct reader *reader, unsigned depth)
{
    if (depth <= VXY_MAX_DEPTH)
        return true;
    vxy_set_error("the nesting is over the limit of %d levels", VXY_MAX_DEPTH);
    return fail_here(reader);
}

static bool read_collection(struct reader *reader, unsigned depth, struct vxy_value *value)
{
    if (!check_depth(reader, depth + 1))
        return false;
    struct entries entries = {};
    value->text = "";
    value->kind = reader->event.type == YAML_SEQUENCE_START_EVENT ? VXY_LIST : VXY_MAPPING;
    bool ok = (value->kind == VXY_LIST ? read_list : read_mapping)(reader, depth + 1, &entries) &&
              (value->entries = vxy_allocate(reader->pool, entries.count, sizeof *entries.items));
    for (value->height = 1; ok && value->count < entries.count; value->count++) {
        const struct vxy_entry *entry = &entries.items[value->count];
        value->entries[value->count] = *entry;
        if (entry->value->height >= value->height)
            value->height = entry->value->height + 1;
    }
    free(entries.items);
    return ok;
}

static bool read_text(struct reader *reader, struct vxy_value *value)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return VXY_FAIL_AT(value, "the text holds a NUL character");
    bool is_plain = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    /* Text pasted from a web page has these. YAML's own complaint would come lines later. */
    if (is_plain && strstr(text, "\xC2\xA0"))
        return VXY_FAIL_AT(value, "found a no-break space (U+00A0) where YAML needs a plain one");
    bool is_null = is_plain && (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
    value->kind = is_null ? VXY_NOTHING : VXY_TEXT;
    value->text = vxy_copy_text(reader->pool, text);
    return value->text != nullptr;
}

static bool add_weight(struct reader *reader, size_t weight)
{
    reader->weight += weight;
    if (reader->weight <= VXY_MAX_VALUES)
        return true;
    vxy_set_error("with its aliases expanded, the file is over the limit of %d values",
                  VXY_MAX_VALUES);
    return fail_here(reader);
}

static struct vxy_value *read_alias(struct reader *reader, unsigned depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    struct vxy_value *value = vxy_look_up(&reader->anchors, name);
    if (value)
        return check_depth(reader, depth + value->height) && add_weight(reader, value->weight)
                   ? value
                   : nullptr;
    vxy_set_error("the alias *%.80s %s", name,
                  vxy_is_entered(&reader->anchors, name) ? "is inside its own anchor"
                                                         : "has no anchor before it");
    fail_here(reader);
    return nullptr;
}

/* Reads the value that starts with the current event. */
static struct vxy_value *read_value(struct reader *reader, unsigned depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);
    bool is_text = event->type == YAML_SCALAR_EVENT;
    const yaml_char_t *name = is_text ? event->data.scalar.anchor
                              : event->type == YAML_SEQUENCE_START_EVENT
                                  ? event->data.sequence_start.anchor
                                  : event->data.mapping_start.anchor;
    /* The anchor's value stays NULL until it has been read, so that nothing can contain itself. */
    void **anchor = name ? vxy_enter(reader->pool, &reader->anchors, (const char *)name) : nullptr;
    struct vxy_value *value = vxy_allocate(reader->pool, 1, sizeof *value);
    size_t weight_before = reader->weight;
    size_t weight = 1 + (is_text ? event->data.scalar.length / VXY_TEXT_PER_VALUE : 0);
    if ((name && !anchor) || !value || !add_weight(reader, weight))
        return nullptr;
    value->place = place_of(reader, event->start_mark);
    if (is_text ? !read_text(reader, value) : !read_collection(reader, depth, value))
        return nullptr;
    value->weight = reader->weight - weight_before;
    if (anchor)
        *anchor = value;
    return value;
}

/* Moves past the start of the stream or the end of a document. */
static bool next_document(struct reader *reader)
{
    bool ok = next_event(reader);
    return ok && next_event(reader);
}

static struct vxy_value *read_document(struct reader *reader)
{
    if (!next_document(reader))
        return nullptr;
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        vxy_set_error("expected YAML, given nothing");
        fail_here(reader);
        return nullptr;
    }
    struct vxy_value *root = next_event(reader) ? read_value(reader, 0) : nullptr;
    if (!root || !next_document(reader))
        return nullptr;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return root;
    vxy_set_error("expected one YAML document, given a second");
    fail_here(reader);
    return nullptr;
}

static int read_bytes(void *data, unsigned char *buffer, size_t size, size_t *count)
{
    struct reader *reader = data;
    *count = fread(buffer, 1, size, reader->file);
    /* OpenCV starts its files with a line that is no directive of YAML's. It becomes a comment. */
    static const char opencv[] = "%YAML:";
    if (reader->bytes_read == 0 && *count >= strlen(opencv) &&
        memcmp(buffer, opencv, strlen(opencv)) == 0)
        buffer[0] = '#';
    reader->bytes_read += *count;
    reader->read_error = ferror(reader->file) ? errno : 0;
    return !reader->read_error && reader->bytes_read <= VXY_MAX_FILE_BYTES &&
           !has_too_many_tags(&reader->parser);
}

/* From the text, or else from the reader's file. */
static struct vxy_value *parse(struct reader *reader, const char *text)
{
    if (!yaml_parser_initialize(&reader->parser)) {
        vxy_allocated(nullptr);
        return nullptr;
    }
    if (text)
        yaml_parser_set_input_string(&reader->parser, (const unsigned char *)text, strlen(text));
    else
        yaml_parser_set_input(&reader->parser, read_bytes, reader);
    struct vxy_value *root = read_document(reader);
    vxy_free_index(&reader->anchors);
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
    return root;
}

struct vxy_value *vxy_parse_file(struct vxy_pool *pool, const char *path)
{
    struct reader reader = {.pool = pool, .origin.path = path, .file = fopen(path, "rbe")};
    struct stat info;
    if (!reader.file) {
        vxy_set_error("%s: %s", path, strerror(errno));
        return nullptr;
    }
    /* The first read then fails. */
    if (fstat(fileno(reader.file), &info) == 0 && info.st_size > VXY_MAX_FILE_BYTES)
        reader.bytes_read = VXY_MAX_FILE_BYTES + 1;
    struct vxy_value *root = parse(&reader, nullptr);
    fclose(reader.file);
    if (!root)
        vxy_add_path(path);
    return root;
}

struct vxy_value *vxy_parse_text(struct vxy_pool *pool, const char *text, struct vxy_place place)
{
    struct reader reader = {.pool = pool, .origin = place};
    return parse(&reader, text);
}
