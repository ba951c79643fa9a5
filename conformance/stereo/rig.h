/* One stereo node on the CPU, over images in the test's own memory. */
#ifndef VXL_CONFORMANCE_STEREO_RIG_H
#define VXL_CONFORMANCE_STEREO_RIG_H

#include "conformance/reference/reference.h"
#include "conformance/suite.h"

#define U8 VX_DF_IMAGE_U8
#define RGB VX_DF_IMAGE_RGB
#define RGBX VX_DF_IMAGE_RGBX
#define S16 VXL_MESSAGES_S16
#define F32 VXL_MESSAGES_F32
#define PLAIN VXL_COST_DIFFERENCE
#define CENSUS VXL_COST_CENSUS

/* disparities, iterations, levels, max_data, data_weight, max_discontinuity, jump, messages, cost,
 * left_right_check */
#define DEFAULTS_WITH(disparities, levels, messages)                                               \
    {disparities, 5, levels, 10, 0.07F, 1.7F, 1, messages, PLAIN}

/* Those of examples/stereo_depth.yaml. */
#define BEST_WITH(disparities, levels)                                                             \
    {disparities, 4, levels, 15, 0.1F, 3, 0.7F, S16, CENSUS, vx_true_e}

struct problem {
    vx_df_image format;
    int width, height;
    vxl_stereo_params_t params;
    bool has_subpixel;
};

struct rig {
    vx_context context;
    vx_graph graph;
    vx_node node;
    struct value left, right, disparity, subpixel;
};

/* The images start as zeros, and the graph is not yet verified. */
struct rig open_rig(const struct problem *problem, const char *target, vx_uint32 threads);
void close_rig(struct rig *rig);

/* Spoils the output first, so that a pixel which is not written shows. */
void run_rig(const struct rig *rig);

/* Noise with right(x, y) = left(x + shift, y). */
void draw_shifted_noise(const struct rig *rig, int shift);
/* That disparity inside a frame of 0, from column `first` on. */
void assert_flat(const struct value *disparity, int expected, int first);

TCase *result_tests(void);
TCase *refined_tests(void);
TCase *limit_tests(void);
TCase *large_tests(void);

#endif
