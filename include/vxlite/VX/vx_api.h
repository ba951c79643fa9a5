/* The OpenVX object and framework functions that vxlite implements. */
#ifndef OPENVX_API_H
#define OPENVX_API_H

#include "vx_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Throughout:
 * - The caller owns a returned handle, checks it with vxGetStatus and releases it.
 * - A release function drops one reference and sets the caller's handle to NULL.
 * - An attribute's size is the byte size of its value; vx_types.h lists the types.
 * - usage is seen from the object: VX_READ_ONLY copies out of it, VX_WRITE_ONLY into it.
 * - A virtual object belongs to one graph, and the application cannot access its data.
 */

/* ---- Context ---- */

VX_API_ENTRY vx_context VX_API_CALL vxCreateContext(void);
/* The last release destroys every object of the context. */
VX_API_ENTRY vx_status VX_API_CALL vxReleaseContext(vx_context *context);
VX_API_ENTRY vx_context VX_API_CALL vxGetContext(vx_reference ref);
VX_API_ENTRY vx_status VX_API_CALL vxQueryContext(vx_context context, vx_enum attribute, void *ptr,
                                                  vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxSetContextAttribute(vx_context context, vx_enum attribute,
                                                         const void *ptr, vx_size size);
/* name is used only when target is VX_TARGET_STRING. */
VX_API_ENTRY vx_status VX_API_CALL vxSetImmediateModeTarget(vx_context context, vx_enum target,
                                                            const char *name);

/* ---- Any reference ---- */

VX_API_ENTRY vx_status VX_API_CALL vxGetStatus(vx_reference ref);
VX_API_ENTRY vx_status VX_API_CALL vxRetainReference(vx_reference ref);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseReference(vx_reference *ref);
VX_API_ENTRY vx_status VX_API_CALL vxQueryReference(vx_reference ref, vx_enum attribute, void *ptr,
                                                    vx_size size);
/* name is copied; NULL leaves the reference unnamed. */
VX_API_ENTRY vx_status VX_API_CALL vxSetReferenceName(vx_reference ref, const vx_char *name);
VX_API_ENTRY vx_status VX_API_CALL vxDirective(vx_reference ref, vx_enum directive);
VX_API_ENTRY vx_status VX_API_CALL vxHint(vx_reference ref, vx_enum hint, const void *data,
                                          vx_size size);

/* ---- Log ---- */

/* A NULL callback removes the current one. */
VX_API_ENTRY void VX_API_CALL vxRegisterLogCallback(vx_context context, vx_log_callback_f callback,
                                                    vx_bool reentrant);
/* format is as for printf. An entry with VX_SUCCESS is dropped. */
VX_API_ENTRY void VX_API_CALL vxAddLogEntry(vx_reference ref, vx_status status, const char *format,
                                            ...);

/* ---- Graphs ---- */

VX_API_ENTRY vx_graph VX_API_CALL vxCreateGraph(vx_context context);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseGraph(vx_graph *graph);
VX_API_ENTRY vx_status VX_API_CALL vxQueryGraph(vx_graph graph, vx_enum attribute, void *ptr,
                                                vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxVerifyGraph(vx_graph graph);
VX_API_ENTRY vx_bool VX_API_CALL vxIsGraphVerified(vx_graph graph);
/* Verifies the graph if needed, and returns when it has run. */
VX_API_ENTRY vx_status VX_API_CALL vxProcessGraph(vx_graph graph);

/* ---- Kernels ---- */

VX_API_ENTRY vx_kernel VX_API_CALL vxGetKernelByName(vx_context context, const vx_char *name);
VX_API_ENTRY vx_kernel VX_API_CALL vxGetKernelByEnum(vx_context context, vx_enum code);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseKernel(vx_kernel *kernel);
VX_API_ENTRY vx_status VX_API_CALL vxQueryKernel(vx_kernel kernel, vx_enum attribute, void *ptr,
                                                 vx_size size);

/* ---- Nodes ---- */

VX_API_ENTRY vx_node VX_API_CALL vxCreateGenericNode(vx_graph graph, vx_kernel kernel);
/* The node stays in its graph. */
VX_API_ENTRY vx_status VX_API_CALL vxReleaseNode(vx_node *node);
/* Takes the node out of its graph and releases it. */
VX_API_ENTRY vx_status VX_API_CALL vxRemoveNode(vx_node *node);
VX_API_ENTRY vx_status VX_API_CALL vxQueryNode(vx_node node, vx_enum attribute, void *ptr,
                                               vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxSetNodeAttribute(vx_node node, vx_enum attribute,
                                                      const void *ptr, vx_size size);
/* name is used only when target is VX_TARGET_STRING. */
VX_API_ENTRY vx_status VX_API_CALL vxSetNodeTarget(vx_node node, vx_enum target, const char *name);

/* ---- Parameters ---- */

VX_API_ENTRY vx_parameter VX_API_CALL vxGetParameterByIndex(vx_node node, vx_uint32 index);
VX_API_ENTRY vx_parameter VX_API_CALL vxGetKernelParameterByIndex(vx_kernel kernel,
                                                                  vx_uint32 index);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseParameter(vx_parameter *parameter);
VX_API_ENTRY vx_status VX_API_CALL vxQueryParameter(vx_parameter parameter, vx_enum attribute,
                                                    void *ptr, vx_size size);
/* With either setter, the node takes its own reference to value. */
VX_API_ENTRY vx_status VX_API_CALL vxSetParameterByIndex(vx_node node, vx_uint32 index,
                                                         vx_reference value);
VX_API_ENTRY vx_status VX_API_CALL vxSetParameterByReference(vx_parameter parameter,
                                                             vx_reference value);

/* ---- Images ---- */

VX_API_ENTRY vx_image VX_API_CALL vxCreateImage(vx_context context, vx_uint32 width,
                                                vx_uint32 height, vx_df_image format);
/* A size of 0 or VX_DF_IMAGE_VIRT is filled in at verification. */
VX_API_ENTRY vx_image VX_API_CALL vxCreateVirtualImage(vx_graph graph, vx_uint32 width,
                                                       vx_uint32 height, vx_df_image format);
/* Shares the parent's pixels. */
VX_API_ENTRY vx_image VX_API_CALL vxCreateImageFromROI(vx_image parent, const vx_rectangle_t *rect);
/* One entry a plane. The memory stays the caller's and must last while the image uses it. */
VX_API_ENTRY vx_image VX_API_CALL vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                                          const vx_imagepatch_addressing_t addrs[],
                                                          void *const ptrs[], vx_enum memory_type);
/* NULL new_ptrs leaves the image without memory; prev_ptrs may be NULL. */
VX_API_ENTRY vx_status VX_API_CALL vxSwapImageHandle(vx_image image, void *const new_ptrs[],
                                                     void *prev_ptrs[], vx_size num_planes);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseImage(vx_image *image);
VX_API_ENTRY vx_status VX_API_CALL vxQueryImage(vx_image image, vx_enum attribute, void *ptr,
                                                vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxSetImageAttribute(vx_image image, vx_enum attribute,
                                                       const void *ptr, vx_size size);

VX_API_ENTRY vx_status VX_API_CALL vxGetValidRegionImage(vx_image image, vx_rectangle_t *rect);
/* NULL means the whole image. */
VX_API_ENTRY vx_status VX_API_CALL vxSetImageValidRectangle(vx_image image,
                                                            const vx_rectangle_t *rect);

VX_API_ENTRY vx_status VX_API_CALL vxSetImagePixelValues(vx_image image,
                                                         const vx_pixel_value_t *value);
VX_API_ENTRY vx_status VX_API_CALL vxCopyImagePatch(vx_image image, const vx_rectangle_t *rect,
                                                    vx_uint32 plane,
                                                    const vx_imagepatch_addressing_t *addr,
                                                    void *ptr, vx_enum usage, vx_enum memory_type);
/* *ptr is valid until the patch is unmapped. flags is a set of vx_map_flag_e. */
VX_API_ENTRY vx_status VX_API_CALL vxMapImagePatch(vx_image image, const vx_rectangle_t *rect,
                                                   vx_uint32 plane, vx_map_id *map_id,
                                                   vx_imagepatch_addressing_t *addr, void **ptr,
                                                   vx_enum usage, vx_enum memory_type,
                                                   vx_uint32 flags);
VX_API_ENTRY vx_status VX_API_CALL vxUnmapImagePatch(vx_image image, vx_map_id map_id);
/* index counts the patch's pixels row by row. */
VX_API_ENTRY void *VX_API_CALL vxFormatImagePatchAddress1d(void *ptr, vx_uint32 index,
                                                           const vx_imagepatch_addressing_t *addr);
VX_API_ENTRY void *VX_API_CALL vxFormatImagePatchAddress2d(void *ptr, vx_uint32 x, vx_uint32 y,
                                                           const vx_imagepatch_addressing_t *addr);

/* ---- Scalars ---- */

/* The initial value is copied from ptr. */
VX_API_ENTRY vx_scalar VX_API_CALL vxCreateScalar(vx_context context, vx_enum type,
                                                  const void *ptr);
VX_API_ENTRY vx_scalar VX_API_CALL vxCreateScalarWithSize(vx_context context, vx_enum type,
                                                          const void *ptr, vx_size size);
VX_API_ENTRY vx_scalar VX_API_CALL vxCreateVirtualScalar(vx_graph graph, vx_enum type);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseScalar(vx_scalar *scalar);
VX_API_ENTRY vx_status VX_API_CALL vxQueryScalar(vx_scalar scalar, vx_enum attribute, void *ptr,
                                                 vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxCopyScalar(vx_scalar scalar, void *ptr, vx_enum usage,
                                                vx_enum memory_type);
VX_API_ENTRY vx_status VX_API_CALL vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void *ptr,
                                                        vx_enum usage, vx_enum memory_type);

/* ---- Arrays: ranges are [start, end) in items, strides are in bytes ---- */

VX_API_ENTRY vx_array VX_API_CALL vxCreateArray(vx_context context, vx_enum item_type,
                                                vx_size capacity);
/* An item type or capacity of 0 is filled in at verification. */
VX_API_ENTRY vx_array VX_API_CALL vxCreateVirtualArray(vx_graph graph, vx_enum item_type,
                                                       vx_size capacity);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseArray(vx_array *array);
VX_API_ENTRY vx_status VX_API_CALL vxQueryArray(vx_array array, vx_enum attribute, void *ptr,
                                                vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxAddArrayItems(vx_array array, vx_size count, const void *ptr,
                                                   vx_size stride);
VX_API_ENTRY vx_status VX_API_CALL vxTruncateArray(vx_array array, vx_size count);
VX_API_ENTRY vx_status VX_API_CALL vxCopyArrayRange(vx_array array, vx_size start, vx_size end,
                                                    vx_size stride, void *ptr, vx_enum usage,
                                                    vx_enum memory_type);
/* *ptr is valid until the range is unmapped. */
VX_API_ENTRY vx_status VX_API_CALL vxMapArrayRange(vx_array array, vx_size start, vx_size end,
                                                   vx_map_id *map_id, vx_size *stride, void **ptr,
                                                   vx_enum usage, vx_enum memory_type,
                                                   vx_uint32 flags);
VX_API_ENTRY vx_status VX_API_CALL vxUnmapArrayRange(vx_array array, vx_map_id map_id);

/* An item of a mapped range: its address, and the item as an lvalue. */
#define vxFormatArrayPointer(ptr, index, stride) ((vx_uint8 *)(ptr) + (index) * (stride))
#define vxArrayItem(type, ptr, index, stride) (*(type *)vxFormatArrayPointer(ptr, index, stride))

/* ---- Matrices ---- */

VX_API_ENTRY vx_matrix VX_API_CALL vxCreateMatrix(vx_context context, vx_enum type, vx_size columns,
                                                  vx_size rows);
VX_API_ENTRY vx_matrix VX_API_CALL vxCreateVirtualMatrix(vx_graph graph, vx_enum type,
                                                         vx_size columns, vx_size rows);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseMatrix(vx_matrix *matrix);
VX_API_ENTRY vx_status VX_API_CALL vxQueryMatrix(vx_matrix matrix, vx_enum attribute, void *ptr,
                                                 vx_size size);
/* ptr holds every element, row by row with no padding. */
VX_API_ENTRY vx_status VX_API_CALL vxCopyMatrix(vx_matrix matrix, void *ptr, vx_enum usage,
                                                vx_enum memory_type);

/* ---- Thresholds ---- */

/* type is a vx_threshold_type_e. */
VX_API_ENTRY vx_threshold VX_API_CALL vxCreateThresholdForImage(vx_context context, vx_enum type,
                                                                vx_df_image input_format,
                                                                vx_df_image output_format);
VX_API_ENTRY vx_threshold VX_API_CALL vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum type,
                                                                       vx_df_image input_format,
                                                                       vx_df_image output_format);
VX_API_ENTRY vx_status VX_API_CALL vxReleaseThreshold(vx_threshold *threshold);
VX_API_ENTRY vx_status VX_API_CALL vxQueryThreshold(vx_threshold threshold, vx_enum attribute,
                                                    void *ptr, vx_size size);
VX_API_ENTRY vx_status VX_API_CALL vxSetThresholdAttribute(vx_threshold threshold,
                                                           vx_enum attribute, const void *ptr,
                                                           vx_size size);
/* VX_THRESHOLD_TYPE_BINARY only. */
VX_API_ENTRY vx_status VX_API_CALL vxCopyThresholdValue(vx_threshold threshold,
                                                        vx_pixel_value_t *value, vx_enum usage,
                                                        vx_enum memory_type);
/* VX_THRESHOLD_TYPE_RANGE only; both bounds are inclusive. */
VX_API_ENTRY vx_status VX_API_CALL vxCopyThresholdRange(vx_threshold threshold,
                                                        vx_pixel_value_t *lower,
                                                        vx_pixel_value_t *upper, vx_enum usage,
                                                        vx_enum memory_type);
VX_API_ENTRY vx_status VX_API_CALL vxCopyThresholdOutput(vx_threshold threshold,
                                                         vx_pixel_value_t *true_value,
                                                         vx_pixel_value_t *false_value,
                                                         vx_enum usage, vx_enum memory_type);

#ifdef __cplusplus
}
#endif

#endif
