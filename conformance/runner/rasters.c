#include "conformance/runner/rasters.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

struct vxy_raster read_raster(const char *path)
{
    struct vxy_raster raster;
    ck_assert_msg(vxy_read_raster(path, &raster), "%s: %s", path, vxy_error_text());
    return raster;
}

double mean_difference(const char *path, const char *other_path)
{
    struct vxy_raster a = read_raster(path);
    struct vxy_raster b = read_raster(other_path);
    ck_assert(vxy_set_channels(&a, 3) && vxy_set_channels(&b, 3));
    ck_assert_msg(a.width == b.width && a.height == b.height, "%s has another size", path);
    double sum = 0;
    for (size_t i = 0; i < vxy_raster_count(&a); i++)
        sum += fabs(vxy_load(a.type, a.samples, i) - vxy_load(b.type, b.samples, i));
    free(a.samples);
    free(b.samples);
    return sum / (double)vxy_raster_count(&a);
}

void assert_refused(const char *path, const char *cause)
{
    struct vxy_raster raster;
    ck_assert_msg(!vxy_read_raster(path, &raster), "%s was read", path);
    free(raster.samples);
    ASSERT_HAS(vxy_error_text(), cause);
}

/* Every byte near the ends, where the headers are, and a sample of those between. */
void check_truncations(const char *path)
{
    size_t size;
    const char *bytes = read_bytes(path, &size);
    write_bytes("short", bytes, size);
    for (size_t left = size; left > 0;) {
        struct vxy_raster raster;
        left -= left < 100 || size - left < 40 ? 1 : 17;
        if (truncate("short", (off_t)left) != 0 || vxy_read_raster("short", &raster))
            ck_abort_msg("%zu of the %zu bytes of %s were read", left, size, path);
        else
            free(raster.samples);
    }
}
