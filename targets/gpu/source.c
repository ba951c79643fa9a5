/* Puts a program's source together, since a device's compiler cannot see the embedded files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/text.h"
#include "targets/gpu/program.h"

/* The index of the embedded file that a line includes, or -1. */
static int included_file(const char *line)
{
    static const char directive[] = "#include \"";
    line += strspn(line, " \t");
    if (strncmp(line, directive, strlen(directive)) != 0)
        return -1;
    line += strlen(directive);
    for (int i = 0; vxl_source_files[i].path; i++) {
        size_t length = strlen(vxl_source_files[i].path);
        if (strncmp(line, vxl_source_files[i].path, length) == 0 && line[length] == '"')
            return i;
    }
    return -1;
}

/* The #line directives make a compiler's log point into the repository. */
static bool expand(FILE *out, const char *name, const char *text, bool *seen)
{
    bool ok = fprintf(out, "#line 1 \"%s\"\n", name) >= 0;
    for (unsigned number = 1; ok && *text; number++) {
        size_t length = strcspn(text, "\n");
        int file = included_file(text);
        if (file >= 0 && !seen[file]) {
            seen[file] = true;
            ok = expand(out, vxl_source_files[file].path, vxl_source_files[file].text, seen) &&
                 fprintf(out, "#line %u \"%s\"\n", number + 1, name) >= 0;
        } else {
            ok = fprintf(out, "%.*s\n", file < 0 ? (int)length : 0, text) >= 0;
        }
        text += length + (text[length] == '\n');
    }
    return ok;
}

char *vxl_program_source(const char *dialect, const char *text)
{
    size_t files = 0;
    while (vxl_source_files[files].path)
        files++;
    bool *seen = calloc(files + 1, sizeof *seen);
    char *source = nullptr;
    size_t size;
    FILE *out = seen ? vxl_open_text(&source, &size) : nullptr;
    bool ok = out && expand(out, "dialect", dialect, seen) &&
              expand(out, "dialect", "#include \"targets/gpu/kernel/prelude.h\"", seen) &&
              expand(out, "program", text, seen);
    if (out && fclose(out) != 0)
        ok = false;
    free(seen);
    if (ok)
        return source;
    free(source);
    return nullptr;
}
