/* The tables of numbers that the command writes, read back as values. */
#include <stdio.h>
#include <stdlib.h>

#include "runner/yaml/model.h"

enum {
    MOST_COLUMNS = 1024,
    LONGEST_LINE = 32768,
};

struct table {
    struct vxy_pool *pool;
    struct vxy_place place;
    struct vxy_value *header; /* the first line */
    bool is_bare;             /* that line has numbers, not names */
    struct vxy_entry *rows;   /* from malloc */
    size_t count;
    size_t bytes_read;
};

static struct vxy_value *new_value(const struct table *table, enum vxy_kind kind, const char *text,
                                   size_t count)
{
    struct vxy_value *value = vxy_allocate(table->pool, 1, sizeof *value);
    if (!value)
        return nullptr;
    *value = (struct vxy_value){
        table->place,
        kind,
        .text = *text ? vxy_copy_text(table->pool, text) : "",
        .entries = count ? vxy_allocate(table->pool, count, sizeof *value->entries) : nullptr,
        .count = count,
    };
    return value->text && (value->entries || count == 0) ? value : nullptr;
}

/* A spreadsheet may put quotes or spaces around a name or a number. */
static struct vxy_value *split(struct table *table, char *line)
{
    size_t count = 1;
    for (const char *comma = line; (comma = strchr(comma, ',')); comma++)
        count++;
    if (table->header ? count != table->header->count : count > MOST_COLUMNS) {
        vxy_set_error("expected %s%zu columns, given %zu", table->header ? "" : "at most ",
                      table->header ? table->header->count : MOST_COLUMNS, count);
        return nullptr;
    }
    struct vxy_value *row = new_value(table, table->is_bare ? VXY_LIST : VXY_MAPPING, "", count);
    char *rest = line;
    for (size_t i = 0; row && rest && i < count; i++) {
        char *cell = strsep(&rest, ",");
        cell += strspn(cell, "\" ");
        for (size_t end = strlen(cell); end > 0 && strchr("\" \r\n", cell[end - 1]); end--)
            cell[end - 1] = '\0';
        table->place.column = cell - line + 1;
        row->entries[i] =
            (struct vxy_entry){table->header ? table->header->entries[i].value : nullptr,
                               new_value(table, VXY_TEXT, cell, 0)};
        if (!row->entries[i].value)
            return nullptr;
    }
    return row;
}

static bool take_header(struct table *table, struct vxy_value *row)
{
    table->header = row;
    /* One cell that is mistyped does not make the others names. */
    for (size_t i = 0; i < row->count; i++)
        table->is_bare |= vxy_is_number(row->entries[i].value);
    if (table->is_bare) {
        row->kind = VXY_LIST;
        return true;
    }
    for (size_t i = 0; i < row->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcmp(row->entries[i].value->text, row->entries[j].value->text) == 0)
                return VXY_FAIL("the column '%s' is repeated", row->entries[i].value->text);
        }
        const char *name = row->entries[i].value->text;
        if (!vxy_starts_name(name))
            return VXY_FAIL(
                "expected the first line to hold numbers or columns' names, given '%.40s'", name);
    }
    return true;
}

static bool add_line(struct table *table, char *line)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (!table->header && strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    if (!line[strspn(line, " \t\r\n")])
        return true;
    const char *stray = strpbrk(line, ";\t\r");
    if (stray && stray[strspn(stray, "\r\n")])
        return VXY_FAIL("expected commas between cells and LF or CRLF after rows, given %s",
                        *stray == ';'    ? "a semicolon"
                        : *stray == '\t' ? "a tab"
                                         : "a lone CR");
    struct vxy_value *row = split(table, line);
    if (!row || (!table->header && !take_header(table, row)))
        return false;
    if (row == table->header && !table->is_bare)
        return true;
    if ((table->count + 1) * (row->count + 1) > VXY_MAX_VALUES)
        return VXY_FAIL("the file has more than %d values", VXY_MAX_VALUES);
    struct vxy_entry *rows = vxy_grow(table->rows, table->count, sizeof *rows);
    if (!rows)
        return false;
    table->rows = rows;
    table->rows[table->count++] = (struct vxy_entry){nullptr, row};
    return true;
}

/* At the end of the file, the line is empty. */
static bool read_line(struct table *table, FILE *file, char line[LONGEST_LINE + 1])
{
    size_t length = 0;
    for (int byte = 0;
         byte != '\n' && length < LONGEST_LINE && (byte = getc_unlocked(file)) != EOF;)
        line[length++] = (char)byte;
    line[length] = '\0';
    table->place.line++;
    table->place.column = 1;
    table->bytes_read += length;
    if (strlen(line) < length)
        return VXY_FAIL("expected text in UTF-8, given a NUL character");
    if (length == LONGEST_LINE)
        return VXY_FAIL("expected a line of under %d bytes", LONGEST_LINE);
    return table->bytes_read <= VXY_MAX_FILE_BYTES ||
           VXY_FAIL("the file is over the limit of %d MiB", VXY_MAX_FILE_BYTES >> 20);
}

static struct vxy_value *read_table(struct table *table, FILE *file)
{
    char line[LONGEST_LINE + 1];
    do {
        if (!read_line(table, file, line) || !add_line(table, line)) {
            vxy_add_place(table->place);
            return nullptr;
        }
    } while (*line);
    if (ferror(file) || !table->header) {
        vxy_set_error("%s: %s", table->place.path,
                      ferror(file) ? strerror(errno) : "expected a header line, such as x,y");
        return nullptr;
    }
    table->place = table->header->place;
    struct vxy_value *list = new_value(table, VXY_LIST, "", table->count);
    for (size_t i = 0; list && i < table->count; i++)
        list->entries[i] = table->rows[i];
    return list;
}

struct vxy_value *vxy_parse_csv(struct vxy_pool *pool, const char *path)
{
    struct table table = {pool, {path}};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        (void)VXY_FAIL_ERRNO(path);
        return nullptr;
    }
    struct vxy_value *value = read_table(&table, file);
    fclose(file);
    free(table.rows);
    return value;
}
