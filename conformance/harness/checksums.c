#include "conformance/harness/checksums.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/report.h"

#define CHECKSUMS VXL_SOURCE_DIR "/conformance/harness/checksums.txt"

static FILE *open_checksums(const char *mode)
{
    FILE *file = fopen(CHECKSUMS, mode);
    if (!file)
        fail_case("cannot open " CHECKSUMS);
    return file;
}

uint64_t *read_checksums(void)
{
    int count = count_ops();
    uint64_t *sums = allocate(count, sizeof(*sums));
    FILE *file = open_checksums("r");
    for (char name[64], digits[17]; fscanf(file, "%63s %16s", name, digits) == 2;)
        for (int i = 0; i < count; i++)
            if (strcmp(vxlGetOp(i)->name, name) == 0)
                sums[i] = strtoull(digits, nullptr, 16);
    fclose(file);
    return sums;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(vxlGetOp(*(const int *)left)->name, vxlGetOp(*(const int *)right)->name);
}

void write_checksums(const uint64_t *sums)
{
    int count = count_ops(), *order = allocate(count, sizeof(*order));
    for (int i = 0; i < count; i++)
        order[i] = i;
    qsort(order, count, sizeof(*order), by_name);
    FILE *file = open_checksums("w");
    for (int i = 0; i < count; i++)
        if (sums[order[i]])
            fprintf(file, "%s %016" PRIx64 "\n", vxlGetOp(order[i])->name, sums[order[i]]);
    free(order);
    if (fclose(file) != 0)
        fail_case("cannot write " CHECKSUMS);
}
