/* Records as JSON and CSV. Outputs' names need no escaping, since the loader limits them. */
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <wchar.h>

#include "runner/files/records.h"

/* Nine digits bring back any float, and seventeen any double. A double does not hold every 64-bit
 * integer. */
static void write_number(FILE *file, const struct vxy_type *type, const void *number)
{
    if (type->kind == 'f')
        fprintf(file, "%.*g", type->size == 4 ? 9 : 17, vxy_load(type, number, 0));
    else if (type->size < 8)
        fprintf(file, "%" PRId64, (int64_t)vxy_load(type, number, 0));
    else if (type->kind == 'i')
        fprintf(file, "%" PRId64, *(const int64_t *)number);
    else
        fprintf(file, "%" PRIu64, *(const uint64_t *)number);
}

/* A number has one field, itself. */
static const void *find_field(const struct vxy_records *records, size_t item, size_t index,
                              const struct vxy_type **type)
{
    const struct vxy_grid *grid = &records->grid;
    const char *start = (const char *)grid->items + item * records->item_size;
    if ((*type = vxy_type_of(grid->item)))
        return start;
    const vxl_field_info_t *field = vxlGetStructField(grid->item, index);
    *type = vxy_type_of(field->type);
    return start + field->offset;
}

static locale_t utf8;

static void open_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Of the Unicode character that the text starts with, or 0. */
static size_t character_length(const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_utf8);
    locale_t earlier = uselocale(utf8);
    wchar_t code = 0;
    size_t length = mbrtowc(&code, text, strnlen(text, 4), &(mbstate_t){});
    uselocale(earlier);
    return length <= 4 && code <= 0x10FFFF ? length : 0;
}

/* A path may hold any bytes. Those that are not UTF-8 become the lone surrogates that Python turns
 * back into the same path. */
void vxy_write_json_text(FILE *file, const char *text)
{
    putc('"', file);
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        size_t length = character_length((const char *)next);
        if (length == 0 || *next < ' ')
            fprintf(file, "\\u%04x", length ? *next : 0xDC00 + *next);
        else
            fprintf(file, "%s%.*s", *next == '"' || *next == '\\' ? "\\" : "", (int)length, next);
        next += length ? length : 1;
    }
    putc('"', file);
}

static const char *field_name(const struct vxy_records *records, size_t index)
{
    return vxlGetStructField(records->grid.item, index)->name;
}

static bool write_json_item(FILE *file, const struct vxy_records *records, size_t item)
{
    for (size_t i = 0; i == 0 || i < records->field_count; i++) {
        const struct vxy_type *type;
        const void *number = find_field(records, item, i, &type);
        double value = vxy_load(type, number, 0);
        if (!isfinite(value))
            return VXY_FAIL("'%s' has the value %g, which JSON cannot hold; use .csv%s",
                            records->name, value, records->field_count ? "" : " or .npy");
        if (records->field_count)
            fprintf(file, "%s\"%s\": ", i ? ", " : "{", field_name(records, i));
        if (type->type == VX_TYPE_BOOL)
            fputs(value != 0 ? "true" : "false", file);
        else
            write_number(file, type, number);
    }
    if (records->field_count)
        putc('}', file);
    return true;
}

/* The list along that axis, after `before` others. Only the outermost is broken into lines. */
static bool write_json_value(FILE *file, const struct vxy_records *records, size_t axis,
                             size_t before, bool on_one_line)
{
    if (axis == records->grid.rank)
        return write_json_item(file, records, before);
    size_t count = records->grid.shape[axis];
    putc('[', file);
    for (size_t i = 0; i < count; i++) {
        fputs(on_one_line ? (i ? ", " : "") : (i ? ",\n  " : "\n  "), file);
        if (!write_json_value(file, records, axis + 1, before * count + i, true))
            return false;
    }
    fputs(count && !on_one_line ? "\n]" : "]", file);
    return true;
}

bool vxy_write_json(FILE *file, const struct vxy_key *key, const struct vxy_records *outputs,
                    size_t count)
{
    bool is_object = key || count > 1;
    if (key) {
        fputs("{\"source\": ", file);
        vxy_write_json_text(file, key->source);
        fprintf(file, ", \"frame\": %zu", key->frame);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_object)
            fprintf(file, "%s\"%s\": ", key || i ? ", " : "{", outputs[i].name);
        if (!write_json_value(file, &outputs[i], 0, 0, key != nullptr))
            return false;
    }
    fputs(is_object ? "}\n" : "\n", file);
    return true;
}

/* A spreadsheet would run a path such as =1+1.png as a formula, and ./ keeps it the same path. */
static void write_csv_path(FILE *file, const char *path)
{
    const char *quote = strpbrk(path, ",;\t\"\r\n") ? "\"" : "";
    bool is_formula = strspn(path, "=+-@ \t\r\n") > 0 && strcmp(path, "-") != 0;
    fprintf(file, "%s%s", quote, is_formula ? "./" : "");
    for (; *path; path++) {
        if (*path == '"')
            putc('"', file);
        putc(*path, file);
    }
    fputs(quote, file);
}

static size_t count_rows(const struct vxy_records *records)
{
    return records->grid.rank ? records->grid.shape[0] : 1;
}

static size_t count_columns(const struct vxy_records *records)
{
    if (records->grid.rank == 2)
        return records->grid.shape[1];
    return records->field_count ? records->field_count : 1;
}

static void write_csv_header(FILE *file, bool has_key, const struct vxy_records *outputs,
                             size_t count)
{
    fputs(has_key ? "source,frame," : "", file);
    for (size_t i = 0; i < count; i++) {
        const struct vxy_records *records = &outputs[i];
        for (size_t column = 0; column < count_columns(records); column++) {
            fputs(i || column ? "," : "", file);
            if (records->grid.rank == 2)
                fprintf(file, "%s.%zu", records->name, column);
            else if (!records->field_count)
                fputs(records->name, file);
            else if (count > 1)
                fprintf(file, "%s.%s", records->name, field_name(records, column));
            else
                fputs(field_name(records, column), file);
        }
    }
    putc('\n', file);
}

/* A scalar is repeated in every row, and a list that has ended leaves its cells empty. */
static void write_csv_cells(FILE *file, const struct vxy_records *records, size_t row)
{
    size_t columns = count_columns(records);
    size_t item = records->grid.rank ? row : 0;
    for (size_t column = 0; column < columns; column++) {
        const struct vxy_type *type;
        fputs(column ? "," : "", file);
        if (item >= count_rows(records))
            continue;
        const void *number = find_field(
            records, records->grid.rank == 2 ? item * columns + column : item, column, &type);
        write_number(file, type, number);
    }
}

bool vxy_write_csv(FILE *file, const struct vxy_key *key, const struct vxy_records *outputs,
                   size_t count)
{
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].grid.rank > 2)
            return VXY_FAIL(
                "'%s' has the shape %s, and .csv holds two dimensions; use .npy or .json",
                outputs[i].name, vxy_shape_text(&outputs[i].grid).text);
        rows = count_rows(&outputs[i]) > rows ? count_rows(&outputs[i]) : rows;
    }
    write_csv_header(file, key != nullptr, outputs, count);
    for (size_t row = 0; row < rows; row++) {
        if (key) {
            write_csv_path(file, key->source);
            fprintf(file, ",%zu,", key->frame);
        }
        for (size_t i = 0; i < count; i++) {
            fputs(i ? "," : "", file);
            write_csv_cells(file, &outputs[i], row);
        }
        putc('\n', file);
    }
    return true;
}
