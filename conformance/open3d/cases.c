/* The inputs and results of Open3D's image tests. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include <yaml.h>

#include "conformance/graph/graph.h"

#define CASES TEST_DATA_DIR "/open3d_cases.json"

static yaml_document_t document;

static yaml_node_t *item(const yaml_node_t *list, ptrdiff_t index)
{
    ck_assert_int_eq(list->type, YAML_SEQUENCE_NODE);
    const yaml_node_item_t *at = list->data.sequence.items.start + index;
    return at < list->data.sequence.items.top ? yaml_document_get_node(&document, *at) : nullptr;
}

static const char *text(const yaml_node_t *scalar)
{
    if (!scalar || scalar->type != YAML_SCALAR_NODE)
        fail_case("expected a word or a number");
    return (const char *)scalar->data.scalar.value;
}

static double number(const yaml_node_t *scalar)
{
    return strtod(text(scalar), nullptr);
}

static yaml_node_t *field(const yaml_node_t *record, const char *key)
{
    ck_assert_int_eq(record->type, YAML_MAPPING_NODE);
    for (const yaml_node_pair_t *pair = record->data.mapping.pairs.start;
         pair < record->data.mapping.pairs.top; pair++)
        if (strcmp(text(yaml_document_get_node(&document, pair->key)), key) == 0)
            return yaml_document_get_node(&document, pair->value);
    fail_case("expected a case with \"%s\"", key);
}

static bool says(const yaml_node_t *record, const char *key, const char *word)
{
    return strcmp(text(field(record, key)), word) == 0;
}

/* A shape is rows, then columns. */
static vx_image image_for(const yaml_node_t *record, const char *shape)
{
    return image_of((int)number(item(field(record, shape), 1)),
                    (int)number(item(field(record, shape), 0)),
                    says(record, "dtype", "uint8") ? U8 : F32);
}

static vx_image input_of(const yaml_node_t *record)
{
    vx_image image = image_for(record, "shape");
    struct value contents = contents_of(image);
    for (int i = 0; i < contents.width * contents.height; i++)
        set_sample(&contents, i % contents.width, i / contents.width, 0,
                   number(item(field(record, "input"), i)));
    set_contents(image, &contents);
    free_value(&contents);
    return image;
}

static vx_matrix kernel_of(const yaml_node_t *record)
{
    int rows = (int)number(item(field(record, "kernel_shape"), 0));
    int columns = (int)number(item(field(record, "kernel_shape"), 1));
    float *weights = allocate((size_t)rows * columns, sizeof(float));
    for (int i = 0; i < rows * columns; i++)
        weights[i] = (float)number(item(field(record, "kernel"), i));
    vx_matrix kernel = require_object(vxCreateMatrix(context, VX_TYPE_FLOAT32, columns, rows));
    ASSERT_OK(vxCopyMatrix(kernel, weights, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    free(weights);
    return kernel;
}

static vx_node add_node(vx_graph to, const yaml_node_t *record, vx_image output, vx_image output_y)
{
    vx_image input = input_of(record);
    if (says(record, "op", "filter2d"))
        return vxlFilter2DNode(to, input, kernel_of(record), output);
    if (says(record, "op", "resize") && says(record, "interpolation", "area"))
        return vxlResizeNode(to, input, VX_INTERPOLATION_AREA, VXL_ANTIALIAS_AUTO, output);
    int size = (int)number(field(record, "size"));
    if (says(record, "op", "bilateral"))
        return vxlBilateralNode(to, input, size, (float)number(field(record, "distance_sigma")),
                                (float)number(field(record, "value_sigma")), output);
    if (says(record, "op", "gaussian"))
        return vxlGaussianNode(to, input, size, (float)number(field(record, "sigma")), output);
    if (says(record, "op", "sobel"))
        return vxlSobelNode(to, input, size, output, output_y);
    if (says(record, "op", "dilate"))
        return vxlDilateNode(to, input, size, size, output);
    fail_case("expected an operation that this test knows");
}

static void compare(const yaml_node_t *record, const char *key, vx_image output)
{
    struct value given = contents_of(output);
    for (int i = 0; i < given.width * given.height; i++) {
        double expected = number(item(field(record, key), i));
        double sample = sample_at(&given, i % given.width, i / given.width, 0);
        /* The file has floats in decimal. */
        if (!(fabs(sample - (float)expected) <= number(field(record, "tolerance"))))
            fail_case("%s of %s, %s[%d]: expected %g, got %g", text(field(record, "op")),
                      text(field(record, "dtype")), key, i, expected, sample);
    }
    free_value(&given);
}

static void run_record(const yaml_node_t *record)
{
    report_case(text(field(record, "op")), nullptr);
    vx_graph own = vxCreateGraph(context);
    vx_image output = image_for(record, "output_shape");
    vx_image output_y = says(record, "op", "sobel") ? image_for(record, "output_shape") : nullptr;
    with_border(add_node(own, record, output, output_y), VX_BORDER_REPLICATE);
    ASSERT_OK(vxProcessGraph(own));
    compare(record, output_y ? "expected_x" : "expected", output);
    if (output_y)
        compare(record, "expected_y", output_y);
}

START_TEST(open3d_cases)
{
    if (!start_on(TARGETS[_i]))
        return;
    FILE *file = fopen(CASES, "rb");
    ck_assert_ptr_nonnull(file);
    yaml_parser_t parser;
    ck_assert(yaml_parser_initialize(&parser));
    yaml_parser_set_input_file(&parser, file);
    ck_assert_msg(yaml_parser_load(&parser, &document), "%s: %s", CASES, parser.problem);
    yaml_parser_delete(&parser);
    fclose(file);
    const yaml_node_t *records = yaml_document_get_root_node(&document);
    ck_assert(records && item(records, 0));
    for (int i = 0; item(records, i); i++)
        run_record(item(records, i));
    yaml_document_delete(&document);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("open3d");
    TCase *tests = add_case(suite, "cases");
    tcase_add_checked_fixture(tests, nullptr, finish);
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (is_wanted(TARGETS[i]) && access(CASES, R_OK) != 0)
            printf("Skipped: the tests on %s of open3d_cases, since %s is absent\n", TARGETS[i],
                   CASES);
        else if (is_wanted(TARGETS[i]))
            tcase_add_loop_test(tests, open3d_cases, i, i + 1);
    }
    return suite;
}
