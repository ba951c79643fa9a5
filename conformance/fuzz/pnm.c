#include "conformance/fuzz/fuzz.h"
#include "runner/files/codecs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The first byte picks the reader. */
    if (size == 0 || data[0] != 'P')
        return -1;
    try_still("a.pnm", vxy_write_pnm, data, size);
    return 0;
}
