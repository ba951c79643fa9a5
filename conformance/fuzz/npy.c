/* A .npy file as an image, and as the numbers of any other object. */
#include "conformance/fuzz/fuzz.h"
#include "runner/common/grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The first byte picks the reader. */
    if (size == 0 || data[0] != 0x93)
        return -1;
    struct vxy_grid grid = {};
    serve(SERVED_DATA, data, size);
    FILE *file = fuzz_fopen("a.npy", "rb");
    if (vxy_read_npy_grid(file, &grid)) {
        REQUIRE(vxy_grid_bytes(&grid) < (double)size);
        vxy_grid_convert(&grid, vxy_item_at(size % 16));
    }
    free(grid.items);
    fclose(file);
    try_still("a.npy", vxy_write_npy, data, size);
    return 0;
}
