/* What the tests of whole graphs share. */
#ifndef VXL_CONFORMANCE_GRAPH_H
#define VXL_CONFORMANCE_GRAPH_H

#include <string.h>

#include <VX/vxu.h>

#include "conformance/harness/campaign.h"
#include "conformance/harness/held.h"
#include "conformance/harness/report.h"
#include "conformance/suite.h"

enum {
    U8 = VX_DF_IMAGE_U8,
    S16 = VX_DF_IMAGE_S16,
    S32 = VX_DF_IMAGE_S32,
    F32 = VXL_DF_IMAGE_F32
};

/* New for each test. Releasing the context frees whatever the test leaves. */
extern struct campaign campaign;
extern vx_context context;
extern vx_graph graph;

TCase *add_cpu_case(Suite *suite, const char *name);
/* False, with a note on the standard output, if the target is not available. Otherwise, nodes run
 * on that target by default. */
bool start_on(const char *target);
void finish(void);

struct target_case {
    const char *name;
    void (*run)(void);
};

/* The index counts through the cases for each target in turn. */
void run_target_case(const struct target_case *cases, int count, int index);

vx_image image_of(int width, int height, vx_df_image format);
vx_image noise_of(int width, int height, vx_df_image format, uint64_t seed);
/* With neither a size nor a format. */
vx_image virtual_image(void);
vx_image roi_of(vx_image parent, int x, int y, int width, int height);
vx_scalar float_scalar(float number);
vx_scalar int_scalar(vx_int32 number);
void set_int(vx_scalar scalar, vx_int32 number);
/* Returns the node. */
vx_node with_border(vx_node node, vx_enum mode);
void set_threads(vx_uint32 threads);
void set_fusion(bool fusion);

/* The caller frees the result with free_value. */
struct value contents_of(vx_image image);
void set_contents(vx_image image, const struct value *contents);
void fill_image(vx_image image, double sample);
void assert_filled(vx_image image, double sample);
void assert_same_images(vx_image expected, vx_image given);
void assert_plan_has(int times, const char *text);

/* The example: Gaussian, Sobel, magnitude, depth and threshold, through virtual images. */
void add_edges(vx_graph to, vx_image input, vx_uint8 level, vx_image output);
/* With replicated borders, into a new array. */
vx_array add_harris(vx_graph to, vx_image input, float min_distance);

void add_case_tests(TCase *tests, int target);
void add_geometry_tests(TCase *tests, int target);
void add_handle_tests(TCase *tests);
void add_observing_tests(TCase *tests, int target);
void add_planner_tests(TCase *tests);
void add_refusal_tests(TCase *tests);
void add_shortcut_tests(TCase *tests);
void add_verifier_tests(TCase *tests);

#endif
