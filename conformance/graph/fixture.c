#include "conformance/graph/graph.h"

struct campaign campaign;
vx_context context;
vx_graph graph;

bool start_on(const char *target)
{
    if (!start_campaign(&campaign, target))
        return false;
    context = campaign.context;
    REQUIRE(vxlSetDefaultTarget(context, target));
    graph = require_object(vxCreateGraph(context));
    return true;
}

void run_target_case(const struct target_case *cases, int count, int index)
{
    if (!start_on(TARGETS[index / count]))
        return;
    report_case(cases[index % count].name, nullptr);
    cases[index % count].run();
}

static void start_on_cpu(void)
{
    ck_assert(start_on("cpu"));
}

void finish(void)
{
    if (campaign.context)
        end_campaign(&campaign);
}

TCase *add_cpu_case(Suite *suite, const char *name)
{
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, start_on_cpu, finish);
    return tests;
}

vx_image image_of(int width, int height, vx_df_image format)
{
    return require_object(vxCreateImage(context, width, height, format));
}

vx_image noise_of(int width, int height, vx_df_image format, uint64_t seed)
{
    struct value contents = new_image(format, width, height);
    struct random random = {seed};
    for (size_t i = 0; i < contents.pitch * height; i++)
        contents.pixels[i] = (uint8_t)random_bits(&random);
    vx_image image = image_of(width, height, format);
    set_contents(image, &contents);
    free_value(&contents);
    return image;
}

vx_image virtual_image(void)
{
    return require_object(vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT));
}

vx_image roi_of(vx_image parent, int x, int y, int width, int height)
{
    return require_object(
        vxCreateImageFromROI(parent, &(vx_rectangle_t){x, y, x + width, y + height}));
}

vx_scalar float_scalar(float number)
{
    return require_object(vxCreateScalar(context, VX_TYPE_FLOAT32, &number));
}

vx_scalar int_scalar(vx_int32 number)
{
    return require_object(vxCreateScalar(context, VX_TYPE_INT32, &number));
}

void set_int(vx_scalar scalar, vx_int32 number)
{
    REQUIRE(vxCopyScalar(scalar, &number, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
}

vx_node with_border(vx_node node, vx_enum mode)
{
    const vx_border_t border = {mode};
    REQUIRE(vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof(border)));
    return node;
}

void set_threads(vx_uint32 threads)
{
    REQUIRE(vxSetContextAttribute(context, VXL_CONTEXT_THREADS, &threads, sizeof(threads)));
}

void set_fusion(bool fusion)
{
    const vx_bool value = fusion;
    REQUIRE(vxSetContextAttribute(context, VXL_CONTEXT_FUSION, &value, sizeof(value)));
}

struct value contents_of(vx_image image)
{
    vx_uint32 width = 0, height = 0;
    vx_df_image format = 0;
    REQUIRE(vxQueryImage(image, VX_IMAGE_WIDTH, &width, sizeof(width)));
    REQUIRE(vxQueryImage(image, VX_IMAGE_HEIGHT, &height, sizeof(height)));
    REQUIRE(vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof(format)));
    struct value contents = new_image(format, (int)width, (int)height);
    read_held(&(struct held){(vx_reference)image}, &contents);
    return contents;
}

void set_contents(vx_image image, const struct value *contents)
{
    write_held(&(struct held){(vx_reference)image}, contents);
}

void fill_image(vx_image image, double sample)
{
    struct value contents = contents_of(image);
    for (int i = 0; i < contents.width * contents.height; i++)
        store_sample(contents.pixels, contents.format, i, sample);
    set_contents(image, &contents);
    free_value(&contents);
}

void assert_filled(vx_image image, double sample)
{
    struct value given = contents_of(image);
    for (int y = 0; y < given.height; y++)
        for (int x = 0; x < given.width; x++)
            if (sample_at(&given, x, y, 0) != sample)
                fail_case("at %d,%d: expected %g, got %g", x, y, sample,
                          sample_at(&given, x, y, 0));
    free_value(&given);
}

void assert_same_images(vx_image expected, vx_image given)
{
    struct value a = contents_of(expected), b = contents_of(given);
    char why[TEXT_SIZE];
    if (!same_value(&a, &b, why))
        fail_case("%s", why);
    free_value(&a);
    free_value(&b);
}

void add_edges(vx_graph to, vx_image input, vx_uint8 level, vx_image output)
{
    enum {
        SMOOTH,
        GX,
        GY,
        LENGTH,
        NARROW,
        IMAGES
    };
    vx_image images[IMAGES];
    for (int i = 0; i < IMAGES; i++)
        images[i] = vxCreateVirtualImage(to, 0, 0, VX_DF_IMAGE_VIRT);
    vx_scalar shift = int_scalar(0);
    vx_threshold threshold = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, U8, U8);
    REQUIRE(vxCopyThresholdValue(threshold, &(vx_pixel_value_t){.U8 = level}, VX_WRITE_ONLY,
                                 VX_MEMORY_TYPE_HOST));
    require_object(vxGaussian3x3Node(to, input, images[SMOOTH]));
    require_object(vxSobel3x3Node(to, images[SMOOTH], images[GX], images[GY]));
    require_object(vxMagnitudeNode(to, images[GX], images[GY], images[LENGTH]));
    require_object(
        vxConvertDepthNode(to, images[LENGTH], images[NARROW], VX_CONVERT_POLICY_SATURATE, shift));
    require_object(vxThresholdNode(to, images[NARROW], threshold, output));
    for (int i = 0; i < IMAGES; i++)
        REQUIRE(vxReleaseImage(&images[i]));
    REQUIRE(vxReleaseScalar(&shift));
    REQUIRE(vxReleaseThreshold(&threshold));
}

vx_array add_harris(vx_graph to, vx_image input, float min_distance)
{
    vx_array corners = require_object(vxCreateArray(context, VX_TYPE_KEYPOINT, 4000));
    vx_scalar distance = float_scalar(min_distance);
    with_border(vxHarrisCornersNode(to, input, nullptr, distance, nullptr, 3, 3, corners, nullptr),
                VX_BORDER_REPLICATE);
    REQUIRE(vxReleaseScalar(&distance));
    return corners;
}

void assert_plan_has(int times, const char *text)
{
    const vx_char *plan = "";
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN, &plan, sizeof(plan)));
    int count = 0;
    for (const char *at = plan; (at = strstr(at, text)); at++)
        count++;
    ck_assert_msg(count == times, "expected \"%s\" %d times in:\n%s", text, times, plan);
}
