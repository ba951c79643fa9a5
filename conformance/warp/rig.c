#include "conformance/warp/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void unlock(uint8_t *start, size_t size, size_t page)
{
    size_t skew = (uintptr_t)start % page;
    ck_assert_int_eq(mprotect(start - skew, size + skew, PROT_READ | PROT_WRITE), 0);
}

struct raster new_raster(int width, int height, enum layout layout)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    struct raster raster = {width, height, .pitch = layout == ROWS_FAR_APART ? 1 << 30 : width};
    size_t size = (size_t)raster.pitch * (height - 1) + width;
    size_t rounded = (size + page - 1) / page * page;
    raster.mapped = rounded + 2 * page;
    raster.mapping = mmap(nullptr, raster.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(raster.mapping, MAP_FAILED);
    raster.pixels = raster.mapping + page + (layout == GUARD_BEFORE ? 0 : rounded - size);
    if (layout == ROWS_FAR_APART)
        for (int y = 0; y < height; y++)
            unlock(pixel_of(&raster, 0, y), width, page);
    else
        unlock(raster.pixels, size, page);
    if (layout == BOTTOM_UP) {
        raster.pixels = pixel_of(&raster, 0, height - 1);
        raster.pitch = -raster.pitch;
    }
    unsigned short seed[3] = {width, height, layout};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *pixel_of(&raster, x, y) = (uint8_t)(nrand48(seed) >> 23);
    return raster;
}

void free_raster(struct raster *raster)
{
    ck_assert_int_eq(munmap(raster->mapping, raster->mapped), 0);
}

struct search {
    const char *name;
    bool found;
};

static void VX_CALLBACK note_device(const vxl_device_info_t *device, void *user)
{
    struct search *search = user;
    search->found |= device->available && (strcmp(device->target, search->name) == 0 ||
                                           strcmp(device->id, search->name) == 0);
}

vx_context open_target(enum target target)
{
    const char *wanted = getenv("VXLITE_TEST_TARGETS");
    const char *const names[] = {"cpu", "avx2", "generic",
                                 wanted && strcmp(wanted, "cuda") == 0 ? "cuda" : "opencl"};
    vx_context context = vxCreateContext();
    struct search search = {names[target], target == ON_VECTORS || target == ON_GENERIC};
    if (!search.found)
        ASSERT_OK(vxlListDevices(context, note_device, &search));
    if (!search.found) {
        fprintf(stderr, "%s is skipped on %s, which is not available\n", tcase_name(), search.name);
        ASSERT_OK(vxReleaseContext(&context));
        return nullptr;
    }
    ASSERT_OK(vxlSetDefaultTarget(context, search.name));
    return context;
}

static vx_image wrap(vx_context context, const struct raster *raster)
{
    const vx_imagepatch_addressing_t layout = {raster->width, raster->height, 1,
                                               (vx_int32)raster->pitch};
    void *pixels = raster->pixels;
    vx_image image =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &pixels, VX_MEMORY_TYPE_HOST);
    ASSERT_OK(vxGetStatus((vx_reference)image));
    return image;
}

struct rig new_rig(vx_context context, const struct warp *warp, const struct raster *from,
                   const struct raster *to)
{
    struct rig rig = {
        .graph = vxCreateGraph(context),
        .input = wrap(context, from),
        .output = wrap(context, to),
        .matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, warp->perspective ? 3 : 2, 3),
        .to = to,
    };
    vx_enum type = warp->bilinear ? VX_INTERPOLATION_BILINEAR : VX_INTERPOLATION_NEAREST_NEIGHBOR;
    rig.node = (warp->perspective ? vxWarpPerspectiveNode : vxWarpAffineNode)(
        rig.graph, rig.input, rig.matrix, type, rig.output);
    const vx_border_t border = {warp->border, {.U8 = warp->constant}};
    ASSERT_OK(vxSetNodeAttribute(rig.node, VX_NODE_BORDER, &border, sizeof(border)));
    return rig;
}

void run_rig(const struct rig *rig, const struct warp *warp)
{
    int rows = warp->perspective ? 3 : 2;
    float transposed[9];
    for (int i = 0; i < 3 * rows; i++)
        transposed[i] = warp->matrix[i % rows][i / rows];
    ASSERT_OK(vxCopyMatrix(rig->matrix, transposed, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    ASSERT_OK(vxSetImageValidRectangle(rig->input, warp->valid));
    ASSERT_OK(vxProcessGraph(rig->graph));

    /* Mapping brings a device's pixels to the handle. */
    const vx_rectangle_t whole = {0, 0, rig->to->width, rig->to->height};
    vx_imagepatch_addressing_t layout;
    vx_map_id id;
    void *pixels;
    ASSERT_OK(vxMapImagePatch(rig->output, &whole, 0, &id, &layout, &pixels, VX_READ_ONLY,
                              VX_MEMORY_TYPE_HOST, 0));
    ASSERT_OK(vxUnmapImagePatch(rig->output, id));
}

void free_rig(struct rig *rig)
{
    ASSERT_OK(vxReleaseNode(&rig->node));
    ASSERT_OK(vxReleaseGraph(&rig->graph));
    ASSERT_OK(vxReleaseMatrix(&rig->matrix));
    ASSERT_OK(vxReleaseImage(&rig->input));
    ASSERT_OK(vxReleaseImage(&rig->output));
}

void run_and_check(vx_context context, const struct warp *warp, const struct raster *from,
                   const struct raster *to)
{
    struct rig rig = new_rig(context, warp, from, to);
    run_rig(&rig, warp);
    assert_defined(warp, from, to);
    free_rig(&rig);
}
