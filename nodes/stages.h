/* Bodies for several formats, and stages that many nodes need. */
#ifndef VXL_NODES_STAGES_H
#define VXL_NODES_STAGES_H

#include "runtime/stage.h"

/* Indexed by depth (U8, U16, F32), and then by channels (1, 3, 4). */
struct vxl_bodies {
    const struct vxl_body *of[3][3];
};

/* Each defines `name` as the handle on the bodies that targets/body.h makes with the same macro. */
#define VXL_DEPTH_BODIES(name, file)                                                               \
    VXL_SAMPLE_BODY(name##_u8, file);                                                              \
    VXL_SAMPLE_BODY(name##_u16, file);                                                             \
    VXL_SAMPLE_BODY(name##_f32, file);                                                             \
    static const struct vxl_bodies name = {{{&name##_u8, &name##_u8, &name##_u8},                  \
                                            {&name##_u16, &name##_u16, &name##_u16},               \
                                            {&name##_f32, &name##_f32, &name##_f32}}}
#define VXL_COLOR_BODIES(name, file)                                                               \
    VXL_BODY(name##_rgb, file);                                                                    \
    VXL_BODY(name##_rgbx, file);                                                                   \
    VXL_BODY(name##_u16x3, file);                                                                  \
    VXL_BODY(name##_u16x4, file);                                                                  \
    VXL_BODY(name##_f32x3, file);                                                                  \
    VXL_BODY(name##_f32x4, file);                                                                  \
    static const struct vxl_bodies name = {{{nullptr, &name##_rgb, &name##_rgbx},                  \
                                            {nullptr, &name##_u16x3, &name##_u16x4},               \
                                            {nullptr, &name##_f32x3, &name##_f32x4}}}

/* The body for an image. U1 takes U8's, and any other format that of its samples' size. */
const struct vxl_body *vxl_body_for(const struct vxl_bodies *bodies, vx_reference image);

/* Rows of signatures: an input and an output in each of the nine formats. */
#define VXL_PHOTO_SIGNATURES                                                                       \
    {{U8, U8}}, {{RGB, RGB}}, {{RGBX, RGBX}}, {{U16, U16}}, {{U16X3, U16X3}}, {{U16X4, U16X4}},    \
        {{F32, F32}}, {{F32X3, F32X3}},                                                            \
    {                                                                                              \
        {                                                                                          \
            F32X4, F32X4                                                                           \
        }                                                                                          \
    }

/* A point stage between images of one plane and one format, or between U1 and U8. */
struct vxl_stage vxl_copy_stage(vx_reference from, vx_reference to);
void vxl_add_copy(struct vxl_plan *plan, vx_node node, vx_reference from, vx_reference to);

/* The object itself; or for a U1 image, a U8 copy of 0 and 255, which an algorithm can read. */
vx_reference vxl_add_unpacked(struct vxl_plan *plan, vx_node node, vx_reference object);

/* As vxl_add_stage, for a resampling stage or an algorithm whose inputs may be U1. It gets them,
 * and their border's constant, as U8. A resampling stage writes U1 as any body does; an algorithm
 * writes a U8 image, and vxl_add_copy packs that. */
struct vxl_stage *vxl_add_unpacking_stage(struct vxl_plan *plan, vx_node node,
                                          const struct vxl_stage *stage);

#endif
