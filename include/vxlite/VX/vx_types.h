/* OpenVX 1.3.2 types and constants. Every value and layout here is fixed by the standard. */
#ifndef OPENVX_TYPES_H
#define OPENVX_TYPES_H

#include <stddef.h>
#include <stdint.h>

#include "vx_vendors.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Platform ---- */

#ifndef VX_API_ENTRY
#if defined(__GNUC__) || defined(__clang__)
#define VX_API_ENTRY __attribute__((visibility("default")))
#else
#define VX_API_ENTRY
#endif
#endif

#ifdef _WIN32
#define VXLITE_CALLING_CONVENTION __stdcall
#else
#define VXLITE_CALLING_CONVENTION
#endif
#ifndef VX_API_CALL
#define VX_API_CALL VXLITE_CALLING_CONVENTION
#endif
#ifndef VX_CALLBACK
#define VX_CALLBACK VXLITE_CALLING_CONVENTION
#endif

/* printf conversions for vx_reference and vx_size. */
#if defined(_WIN64)
#define VX_FMT_REF "%I64u"
#define VX_FMT_SIZE "%I64u"
#elif defined(_WIN32) || defined(UNDER_CE)
#define VX_FMT_REF "%lu"
#define VX_FMT_SIZE "%lu"
#else
#define VX_FMT_REF "%p"
#define VX_FMT_SIZE "%zu"
#endif

/* ---- String buffer sizes, terminator included ---- */

#define VX_MAX_IMPLEMENTATION_NAME (64)
#define VX_MAX_REFERENCE_NAME (64)
#define VX_MAX_KERNEL_NAME (256)
#define VX_MAX_LOG_MESSAGE_LEN (1024)

/* ---- Plain values ---- */

typedef char vx_char;
typedef int8_t vx_int8;
typedef uint8_t vx_uint8;
typedef int16_t vx_int16;
typedef uint16_t vx_uint16;
typedef int32_t vx_int32;
typedef uint32_t vx_uint32;
typedef int64_t vx_int64;
typedef uint64_t vx_uint64;
typedef size_t vx_size;
typedef float vx_float32;
typedef double vx_float64;

#ifdef EXPERIMENTAL_PLATFORM_SUPPORTS_16_FLOAT
#if defined(__arm__) || defined(__arm64__)
typedef __fp16 vx_float16;
#else
typedef uint16_t vx_float16;
#endif
#endif

typedef int32_t vx_enum;
typedef vx_enum vx_bool;      /* vx_bool_e */
typedef vx_enum vx_status;    /* vx_status_e */
typedef vx_enum vx_action;    /* vx_action_e */
typedef uint32_t vx_df_image; /* vx_df_image_e */
typedef uint32_t vx_bitfield;
typedef uintptr_t vx_map_id;

enum vx_bool_e {
    vx_false_e = 0,
    vx_true_e = 1
};

/* ---- Handles: each may be cast to vx_reference ---- */

typedef struct _vx_reference *vx_reference;

typedef struct _vx_context *vx_context;
typedef struct _vx_graph *vx_graph;
typedef struct _vx_kernel *vx_kernel;
typedef struct _vx_meta_format *vx_meta_format;
typedef struct _vx_node *vx_node;
typedef struct _vx_parameter *vx_parameter;

typedef struct _vx_array *vx_array;
typedef struct _vx_convolution *vx_convolution;
typedef struct _vx_delay *vx_delay;
typedef struct _vx_distribution *vx_distribution;
typedef struct _vx_image *vx_image;
typedef struct _vx_lut *vx_lut;
typedef struct _vx_matrix *vx_matrix;
typedef struct _vx_object_array *vx_object_array;
typedef struct _vx_pyramid *vx_pyramid;
typedef struct _vx_remap *vx_remap;
typedef struct _vx_scalar *vx_scalar;
typedef struct _vx_tensor *vx_tensor;
typedef struct _vx_threshold *vx_threshold;

/* ---- Status codes ---- */

enum vx_status_e {
    VX_SUCCESS = 0,
    VX_FAILURE = -1,
    VX_ERROR_NOT_IMPLEMENTED = -2,
    VX_ERROR_NOT_SUPPORTED = -3,
    VX_ERROR_NOT_SUFFICIENT = -4,
    VX_ERROR_NOT_ALLOCATED = -5,
    VX_ERROR_NOT_COMPATIBLE = -6,
    VX_ERROR_NO_RESOURCES = -7,
    VX_ERROR_NO_MEMORY = -8,
    VX_ERROR_OPTIMIZED_AWAY = -9,
    VX_ERROR_INVALID_PARAMETERS = -10,
    VX_ERROR_INVALID_MODULE = -11,
    VX_ERROR_INVALID_REFERENCE = -12,
    VX_ERROR_INVALID_LINK = -13,
    VX_ERROR_INVALID_FORMAT = -14,
    VX_ERROR_INVALID_DIMENSION = -15,
    VX_ERROR_INVALID_VALUE = -16,
    VX_ERROR_INVALID_TYPE = -17,
    VX_ERROR_INVALID_GRAPH = -18,
    VX_ERROR_INVALID_NODE = -19,
    VX_ERROR_INVALID_SCOPE = -20,
    VX_ERROR_GRAPH_SCHEDULED = -21,
    VX_ERROR_GRAPH_ABANDONED = -22,
    VX_ERROR_MULTIPLE_WRITERS = -23,
    VX_ERROR_REFERENCE_NONZERO = -24,
    VX_ERROR_TIMEOUT = -25,
    VX_ERROR_GRAPH_NOT_VERIFIED = -26,
    VX_STATUS_MIN = -27, /* below every code */
};

/* ---- Type codes ---- */

enum vx_type_e {
    VX_TYPE_INVALID = 0x000,

    VX_TYPE_CHAR = 0x001,
    VX_TYPE_INT8,
    VX_TYPE_UINT8,
    VX_TYPE_INT16,
    VX_TYPE_UINT16,
    VX_TYPE_INT32,
    VX_TYPE_UINT32,
    VX_TYPE_INT64,
    VX_TYPE_UINT64,
    VX_TYPE_FLOAT32,
    VX_TYPE_FLOAT64,
    VX_TYPE_ENUM,
    VX_TYPE_SIZE,
    VX_TYPE_DF_IMAGE,
    VX_TYPE_FLOAT16,
    VX_TYPE_BOOL,

    VX_TYPE_RECTANGLE = 0x020,
    VX_TYPE_KEYPOINT,
    VX_TYPE_COORDINATES2D,
    VX_TYPE_COORDINATES3D,
    VX_TYPE_COORDINATES2DF,
    VX_TYPE_HOG_PARAMS = 0x028,
    VX_TYPE_HOUGH_LINES_PARAMS,
    VX_TYPE_LINE_2D,
    VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,

    VX_TYPE_REFERENCE = 0x800,
    VX_TYPE_CONTEXT,
    VX_TYPE_GRAPH,
    VX_TYPE_NODE,
    VX_TYPE_KERNEL,
    VX_TYPE_PARAMETER,
    VX_TYPE_DELAY,
    VX_TYPE_LUT,
    VX_TYPE_DISTRIBUTION,
    VX_TYPE_PYRAMID,
    VX_TYPE_THRESHOLD,
    VX_TYPE_MATRIX,
    VX_TYPE_CONVOLUTION,
    VX_TYPE_SCALAR,
    VX_TYPE_ARRAY,
    VX_TYPE_IMAGE,
    VX_TYPE_REMAP,
    VX_TYPE_ERROR,
    VX_TYPE_META_FORMAT,
    VX_TYPE_OBJECT_ARRAY,
    VX_TYPE_TENSOR = 0x815,

    /* Inclusive bounds of the code ranges. */
    VX_TYPE_KHRONOS_STRUCT_MAX = 0x0FF,
    VX_TYPE_USER_STRUCT_START = 0x100,
    VX_TYPE_USER_STRUCT_END = 0x3FF,
    VX_TYPE_VENDOR_STRUCT_START = 0x400,
    VX_TYPE_VENDOR_STRUCT_END = 0x7FF,
    VX_TYPE_KHRONOS_OBJECT_START = 0x800,
    VX_TYPE_KHRONOS_OBJECT_END = 0xBFF,
    VX_TYPE_VENDOR_OBJECT_START = 0xC00,
    VX_TYPE_VENDOR_OBJECT_END = 0xFFF,
};

/* ---- Packed identifiers: the vendor is always bits 31..20 ---- */

#define VX_VENDOR_MASK (0xFFF00000U)
#define VX_VENDOR(e) ((vx_uint32)(e) >> 20)
#define VXLITE_PACK_ID(vendor, group, shift)                                                       \
    ((vx_int32)((vx_uint32)(vendor) << 20 | (vx_uint32)(group) << (shift)))

/* Attributes: object type in bits 19..8, index in 7..0. */
#define VX_TYPE_MASK (0x000FFF00U)
#define VX_ATTRIBUTE_ID_MASK (0x000000FFU)
#define VX_TYPE(e) ((vx_uint32)(e) >> 8 & 0xFFFU)
#define VX_ATTRIBUTE_BASE(vendor, object) VXLITE_PACK_ID(vendor, object, 8)

/* Enumerators: vx_enum_e family in bits 19..12, index in 11..0. */
#define VX_ENUM_TYPE_MASK (0x000FF000U)
#define VX_ENUM_MASK (0x00000FFFU)
#define VX_ENUM_TYPE(e) ((vx_uint32)(e) >> 12 & 0xFFU)
#define VX_ENUM_BASE(vendor, id) VXLITE_PACK_ID(vendor, id, 12)

/* Kernels: library in bits 19..12, index in 11..0. */
#define VX_LIBRARY_MASK (0x000FF000U)
#define VX_KERNEL_MASK (0x00000FFFU)
#define VX_LIBRARY(e) ((vx_uint32)(e) >> 12 & 0xFFU)
#define VX_KERNEL_BASE(vendor, lib) VXLITE_PACK_ID(vendor, lib, 12)

/* Shorthands for this file only. */
#define VXLITE_ENUM(family, index) (VX_ENUM_BASE(VX_ID_KHRONOS, family) + (index))
#define VXLITE_ATTR(type, index) (VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, type) + (index))

enum vx_enum_e {
    VX_ENUM_DIRECTION = 0x00,
    VX_ENUM_ACTION,
    VX_ENUM_HINT,
    VX_ENUM_DIRECTIVE,
    VX_ENUM_INTERPOLATION,
    VX_ENUM_OVERFLOW,
    VX_ENUM_COLOR_SPACE,
    VX_ENUM_COLOR_RANGE,
    VX_ENUM_PARAMETER_STATE,
    VX_ENUM_CHANNEL,
    VX_ENUM_CONVERT_POLICY,
    VX_ENUM_THRESHOLD_TYPE,
    VX_ENUM_BORDER,
    VX_ENUM_COMPARISON,
    VX_ENUM_MEMORY_TYPE,
    VX_ENUM_TERM_CRITERIA,
    VX_ENUM_NORM_TYPE,
    VX_ENUM_ACCESSOR,
    VX_ENUM_ROUND_POLICY,
    VX_ENUM_TARGET,
    VX_ENUM_BORDER_POLICY,
    VX_ENUM_GRAPH_STATE,
    VX_ENUM_NONLINEAR,
    VX_ENUM_PATTERN,
    VX_ENUM_LBP_FORMAT,
    VX_ENUM_COMP_METRIC,
    VX_ENUM_SCALAR_OPERATION = 0x20,
};

/* ---- Geometry ---- */

typedef struct _vx_coordinates2d_t {
    vx_uint32 x, y;
} vx_coordinates2d_t;

typedef struct _vx_coordinates2df_t {
    vx_float32 x, y;
} vx_coordinates2df_t;

typedef struct _vx_coordinates3d_t {
    vx_uint32 x, y, z;
} vx_coordinates3d_t;

typedef struct _vx_rectangle_t {
    vx_uint32 start_x, start_y; /* inclusive */
    vx_uint32 end_x, end_y;     /* exclusive */
} vx_rectangle_t;

typedef struct _vx_line2d_t {
    vx_float32 start_x, start_y;
    vx_float32 end_x, end_y;
} vx_line2d_t;

typedef struct _vx_keypoint_t {
    vx_int32 x, y;
    vx_float32 strength;
    vx_float32 scale;
    vx_float32 orientation;
    vx_int32 tracking_status; /* 0 once the point is lost */
    vx_float32 error;
} vx_keypoint_t;

/* ---- Pixels ---- */

/* A four-character code, first character in the low byte. */
#define VX_DF_IMAGE(a, b, c, d)                                                                    \
    (0x1U * (vx_uint8)(a) + 0x100U * (vx_uint8)(b) + 0x10000U * (vx_uint8)(c) +                    \
     0x1000000U * (vx_uint8)(d))

enum vx_df_image_e {
    VX_DF_IMAGE_VIRT = VX_DF_IMAGE('V', 'I', 'R', 'T'), /* left for graph verification to decide */

    VX_DF_IMAGE_U1 = VX_DF_IMAGE('U', '0', '0', '1'),
    VX_DF_IMAGE_U8 = VX_DF_IMAGE('U', '0', '0', '8'),
    VX_DF_IMAGE_U16 = VX_DF_IMAGE('U', '0', '1', '6'),
    VX_DF_IMAGE_S16 = VX_DF_IMAGE('S', '0', '1', '6'),
    VX_DF_IMAGE_U32 = VX_DF_IMAGE('U', '0', '3', '2'),
    VX_DF_IMAGE_S32 = VX_DF_IMAGE('S', '0', '3', '2'),

    /* Interleaved in one plane. */
    VX_DF_IMAGE_RGB = VX_DF_IMAGE('R', 'G', 'B', '2'),
    VX_DF_IMAGE_RGBA = VX_DF_IMAGE('R', 'G', 'B', 'A'),
    VX_DF_IMAGE_RGBX = VX_DF_IMAGE('R', 'G', 'B', 'X'),
    VX_DF_IMAGE_UYVY = VX_DF_IMAGE('U', 'Y', 'V', 'Y'),
    VX_DF_IMAGE_YUYV = VX_DF_IMAGE('Y', 'U', 'Y', 'V'),

    VX_DF_IMAGE_NV12 = VX_DF_IMAGE('N', 'V', '1', '2'), /* planes Y, UV; 4:2:0 */
    VX_DF_IMAGE_NV21 = VX_DF_IMAGE('N', 'V', '2', '1'), /* planes Y, VU; 4:2:0 */
    VX_DF_IMAGE_IYUV = VX_DF_IMAGE('I', 'Y', 'U', 'V'), /* planes Y, U, V; 4:2:0 */
    VX_DF_IMAGE_YUV4 = VX_DF_IMAGE('Y', 'U', 'V', '4'), /* planes Y, U, V; 4:4:4 */
};

/* RGB must stay first: brace initialisers fill it. */
typedef union _vx_pixel_value_t {
    vx_uint8 RGB[3];
    vx_uint8 RGBA[4];
    vx_uint8 RGBX[4];
    vx_uint8 YUV[3];
    vx_bool U1;
    vx_uint8 U8;
    vx_uint16 U16;
    vx_int16 S16;
    vx_uint32 U32;
    vx_int32 S32;
    vx_uint8 reserved[16];
} vx_pixel_value_t;

enum vx_channel_e {
    VX_CHANNEL_0 = VXLITE_ENUM(VX_ENUM_CHANNEL, 0),
    VX_CHANNEL_1,
    VX_CHANNEL_2,
    VX_CHANNEL_3,
    VX_CHANNEL_R = VXLITE_ENUM(VX_ENUM_CHANNEL, 16),
    VX_CHANNEL_G,
    VX_CHANNEL_B,
    VX_CHANNEL_A,
    VX_CHANNEL_Y,
    VX_CHANNEL_U,
    VX_CHANNEL_V,
};

enum vx_channel_range_e {
    VX_CHANNEL_RANGE_FULL = VXLITE_ENUM(VX_ENUM_COLOR_RANGE, 0),
    VX_CHANNEL_RANGE_RESTRICTED,
};

enum vx_color_space_e {
    VX_COLOR_SPACE_NONE = VXLITE_ENUM(VX_ENUM_COLOR_SPACE, 0),
    VX_COLOR_SPACE_BT601_525,
    VX_COLOR_SPACE_BT601_625,
    VX_COLOR_SPACE_BT709,
    VX_COLOR_SPACE_DEFAULT = VX_COLOR_SPACE_BT709,
};

/* ---- Memory access ---- */

enum vx_accessor_e {
    VX_READ_ONLY = VXLITE_ENUM(VX_ENUM_ACCESSOR, 1),
    VX_WRITE_ONLY,
    VX_READ_AND_WRITE,
};

enum vx_memory_type_e {
    VX_MEMORY_TYPE_NONE = VXLITE_ENUM(VX_ENUM_MEMORY_TYPE, 0),
    VX_MEMORY_TYPE_HOST,
};

enum vx_map_flag_e {
    VX_NOGAP_X = 1, /* no padding between the pixels of a row */
};

#define VX_SCALE_UNITY (1024u)

typedef struct _vx_imagepatch_addressing_t {
    vx_uint32 dim_x, dim_y;      /* pixels */
    vx_int32 stride_x, stride_y; /* bytes; stride_x is 0 for U1 */
    vx_uint32 scale_x, scale_y;  /* plane size over plane 0's, times VX_SCALE_UNITY */
    vx_uint32 step_x;            /* pixels from one stored sample to the next */
    vx_uint16 step_y;
    vx_uint16 stride_x_bits; /* used when stride_x is 0 */
} vx_imagepatch_addressing_t;

#define VX_IMAGEPATCH_ADDR_INIT {0, 0, 0, 0, 0, 0, 0, 0, 0}

/* ---- Execution ---- */

enum vx_direction_e {
    VX_INPUT = VXLITE_ENUM(VX_ENUM_DIRECTION, 0),
    VX_OUTPUT,
};

enum vx_parameter_state_e {
    VX_PARAMETER_STATE_REQUIRED = VXLITE_ENUM(VX_ENUM_PARAMETER_STATE, 0),
    VX_PARAMETER_STATE_OPTIONAL,
};

enum vx_graph_state_e {
    VX_GRAPH_STATE_UNVERIFIED = VXLITE_ENUM(VX_ENUM_GRAPH_STATE, 0),
    VX_GRAPH_STATE_VERIFIED,
    VX_GRAPH_STATE_RUNNING,
    VX_GRAPH_STATE_ABANDONED,
    VX_GRAPH_STATE_COMPLETED,
};

enum vx_action_e {
    VX_ACTION_CONTINUE = VXLITE_ENUM(VX_ENUM_ACTION, 0),
    VX_ACTION_ABANDON,
};

enum vx_target_e {
    VX_TARGET_ANY = VXLITE_ENUM(VX_ENUM_TARGET, 0),
    VX_TARGET_STRING,
    VX_TARGET_VENDOR_BEGIN = VXLITE_ENUM(VX_ENUM_TARGET, 0x1000),
};

enum vx_hint_e {
    VX_HINT_PERFORMANCE_DEFAULT = VXLITE_ENUM(VX_ENUM_HINT, 1),
    VX_HINT_PERFORMANCE_LOW_POWER,
    VX_HINT_PERFORMANCE_HIGH_SPEED,
};

enum vx_directive_e {
    VX_DIRECTIVE_DISABLE_LOGGING = VXLITE_ENUM(VX_ENUM_DIRECTIVE, 0),
    VX_DIRECTIVE_ENABLE_LOGGING,
    VX_DIRECTIVE_DISABLE_PERFORMANCE,
    VX_DIRECTIVE_ENABLE_PERFORMANCE,
};

/* Times are in nanoseconds. */
typedef struct _vx_perf_t {
    vx_uint64 tmp, beg, end; /* latest run: duration, start, finish */
    vx_uint64 sum, avg, min;
    vx_uint64 num; /* runs measured */
    vx_uint64 max;
} vx_perf_t;

#define VX_PERF_INIT {0, 0, 0, 0, 0, 0, 0, 0}

typedef struct _vx_kernel_info_t {
    vx_enum enumeration;
    vx_char name[VX_MAX_KERNEL_NAME];
} vx_kernel_info_t;

/* ---- Options of the vision functions ---- */

enum vx_border_e {
    VX_BORDER_UNDEFINED = VXLITE_ENUM(VX_ENUM_BORDER, 0),
    VX_BORDER_CONSTANT,
    VX_BORDER_REPLICATE,
};

typedef struct _vx_border_t {
    vx_enum mode;                    /* vx_border_e */
    vx_pixel_value_t constant_value; /* used only under VX_BORDER_CONSTANT */
} vx_border_t;

/* What a vxu function does with a border mode it lacks. */
enum vx_border_policy_e {
    VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED = VXLITE_ENUM(VX_ENUM_BORDER_POLICY, 0),
    VX_BORDER_POLICY_RETURN_ERROR,
};

enum vx_convert_policy_e {
    VX_CONVERT_POLICY_WRAP = VXLITE_ENUM(VX_ENUM_CONVERT_POLICY, 0),
    VX_CONVERT_POLICY_SATURATE,
};

enum vx_round_policy_e {
    VX_ROUND_POLICY_TO_ZERO = VXLITE_ENUM(VX_ENUM_ROUND_POLICY, 1),
    VX_ROUND_POLICY_TO_NEAREST_EVEN,
};

enum vx_interpolation_type_e {
    VX_INTERPOLATION_NEAREST_NEIGHBOR = VXLITE_ENUM(VX_ENUM_INTERPOLATION, 0),
    VX_INTERPOLATION_BILINEAR,
    VX_INTERPOLATION_AREA,
};

enum vx_threshold_type_e {
    VX_THRESHOLD_TYPE_BINARY = VXLITE_ENUM(VX_ENUM_THRESHOLD_TYPE, 0),
    VX_THRESHOLD_TYPE_RANGE,
};

enum vx_norm_type_e {
    VX_NORM_L1 = VXLITE_ENUM(VX_ENUM_NORM_TYPE, 0),
    VX_NORM_L2,
};

enum vx_non_linear_filter_e {
    VX_NONLINEAR_FILTER_MEDIAN = VXLITE_ENUM(VX_ENUM_NONLINEAR, 0),
    VX_NONLINEAR_FILTER_MIN,
    VX_NONLINEAR_FILTER_MAX,
};

enum vx_pattern_e {
    VX_PATTERN_BOX = VXLITE_ENUM(VX_ENUM_PATTERN, 0),
    VX_PATTERN_CROSS,
    VX_PATTERN_DISK,
    VX_PATTERN_OTHER,
};

enum vx_termination_criteria_e {
    VX_TERM_CRITERIA_ITERATIONS = VXLITE_ENUM(VX_ENUM_TERM_CRITERIA, 0),
    VX_TERM_CRITERIA_EPSILON,
    VX_TERM_CRITERIA_BOTH,
};

enum vx_lbp_format_e {
    VX_LBP = VXLITE_ENUM(VX_ENUM_LBP_FORMAT, 0),
    VX_MLBP,
    VX_ULBP,
};

enum vx_comp_metric_e {
    VX_COMPARE_HAMMING = VXLITE_ENUM(VX_ENUM_COMP_METRIC, 0),
    VX_COMPARE_L1,
    VX_COMPARE_L2,
    VX_COMPARE_CCORR,
    VX_COMPARE_L2_NORM,
    VX_COMPARE_CCORR_NORM,
};

enum vx_scalar_operation_e {
    VX_SCALAR_OP_AND = VXLITE_ENUM(VX_ENUM_SCALAR_OPERATION, 0),
    VX_SCALAR_OP_OR,
    VX_SCALAR_OP_XOR,
    VX_SCALAR_OP_NAND,
    VX_SCALAR_OP_EQUAL,
    VX_SCALAR_OP_NOTEQUAL,
    VX_SCALAR_OP_LESS,
    VX_SCALAR_OP_LESSEQ,
    VX_SCALAR_OP_GREATER,
    VX_SCALAR_OP_GREATEREQ,
    VX_SCALAR_OP_ADD,
    VX_SCALAR_OP_SUBTRACT,
    VX_SCALAR_OP_MULTIPLY,
    VX_SCALAR_OP_DIVIDE,
    VX_SCALAR_OP_MODULUS,
    VX_SCALAR_OP_MIN,
    VX_SCALAR_OP_MAX,
};

#define VX_SCALE_PYRAMID_HALF (0.5f)
#define VX_SCALE_PYRAMID_ORB (0.8408964f) /* four levels to an octave */

typedef struct {
    vx_int32 cell_width, cell_height;
    vx_int32 block_width, block_height, block_stride;
    vx_int32 num_bins;
    vx_int32 window_width, window_height, window_stride;
    vx_float32 threshold;
} vx_hog_t;

typedef struct _vx_hough_lines_p_t {
    vx_float32 rho;   /* pixels */
    vx_float32 theta; /* radians */
    vx_int32 threshold;
    vx_int32 line_length, line_gap;
    vx_float32 theta_max, theta_min;
} vx_hough_lines_p_t;

typedef struct _vx_tensor_matrix_multiply_params_t {
    vx_bool transpose_input1, transpose_input2, transpose_input3;
} vx_tensor_matrix_multiply_params_t;

/* ---- Attributes: the comment is the value's type; read-only unless it says otherwise ---- */

enum vx_reference_attribute_e {
    VX_REFERENCE_COUNT = VXLITE_ATTR(VX_TYPE_REFERENCE, 0), /* vx_uint32 */
    VX_REFERENCE_TYPE,                                      /* vx_enum */
    VX_REFERENCE_NAME,                                      /* vx_char *; see vxSetReferenceName */
};

enum vx_context_attribute_e {
    VX_CONTEXT_VENDOR_ID = VXLITE_ATTR(VX_TYPE_CONTEXT, 0), /* vx_uint16 */
    VX_CONTEXT_VERSION,                                     /* vx_uint16 */
    VX_CONTEXT_UNIQUE_KERNELS,                              /* vx_uint32 */
    VX_CONTEXT_MODULES,                                     /* vx_uint32 */
    VX_CONTEXT_REFERENCES,                                  /* vx_uint32 */
    VX_CONTEXT_IMPLEMENTATION,                    /* vx_char[VX_MAX_IMPLEMENTATION_NAME] */
    VX_CONTEXT_EXTENSIONS_SIZE,                   /* vx_size */
    VX_CONTEXT_EXTENSIONS,                        /* vx_char[extensions size] */
    VX_CONTEXT_CONVOLUTION_MAX_DIMENSION,         /* vx_size */
    VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION, /* vx_size */
    VX_CONTEXT_IMMEDIATE_BORDER,                  /* vx_border_t, writable */
    VX_CONTEXT_UNIQUE_KERNEL_TABLE,               /* vx_kernel_info_t[unique kernels] */
    VX_CONTEXT_IMMEDIATE_BORDER_POLICY,           /* vx_enum, writable */
    VX_CONTEXT_NONLINEAR_MAX_DIMENSION,           /* vx_size */
    VX_CONTEXT_MAX_TENSOR_DIMS,                   /* vx_size */
};

enum vx_graph_attribute_e {
    VX_GRAPH_NUMNODES = VXLITE_ATTR(VX_TYPE_GRAPH, 0),    /* vx_uint32 */
    VX_GRAPH_PERFORMANCE = VXLITE_ATTR(VX_TYPE_GRAPH, 2), /* vx_perf_t */
    VX_GRAPH_NUMPARAMETERS,                               /* vx_uint32 */
    VX_GRAPH_STATE,                                       /* vx_enum */
};

enum vx_node_attribute_e {
    VX_NODE_STATUS = VXLITE_ATTR(VX_TYPE_NODE, 0), /* vx_status */
    VX_NODE_PERFORMANCE,                           /* vx_perf_t */
    VX_NODE_BORDER,                                /* vx_border_t, writable */
    VX_NODE_LOCAL_DATA_SIZE,                       /* vx_size, writable in kernel (de)init */
    VX_NODE_LOCAL_DATA_PTR,                        /* void *, writable in kernel (de)init */
    VX_NODE_PARAMETERS,                            /* vx_uint32 */
    VX_NODE_IS_REPLICATED,                         /* vx_bool */
    VX_NODE_REPLICATE_FLAGS,                       /* vx_bool[parameters] */
    VX_NODE_VALID_RECT_RESET,                      /* vx_bool */
};

enum vx_kernel_attribute_e {
    VX_KERNEL_PARAMETERS = VXLITE_ATTR(VX_TYPE_KERNEL, 0), /* vx_uint32 */
    VX_KERNEL_NAME,                                        /* vx_char[VX_MAX_KERNEL_NAME] */
    VX_KERNEL_ENUM,                                        /* vx_enum */
    VX_KERNEL_LOCAL_DATA_SIZE,                             /* vx_size, writable until finalized */
};

enum vx_parameter_attribute_e {
    VX_PARAMETER_INDEX = VXLITE_ATTR(VX_TYPE_PARAMETER, 0), /* vx_uint32 */
    VX_PARAMETER_DIRECTION,                                 /* vx_enum */
    VX_PARAMETER_TYPE,                                      /* vx_enum */
    VX_PARAMETER_STATE,                                     /* vx_enum */
    VX_PARAMETER_REF,                                       /* vx_reference; caller releases it */
    VX_PARAMETER_META_FORMAT,                               /* vx_meta_format */
};

enum vx_meta_valid_rect_attribute_e {
    /* vx_kernel_image_valid_rectangle_f, write-only */
    VX_VALID_RECT_CALLBACK = VXLITE_ATTR(VX_TYPE_META_FORMAT, 1),
};

enum vx_array_attribute_e {
    VX_ARRAY_ITEMTYPE = VXLITE_ATTR(VX_TYPE_ARRAY, 0), /* vx_enum */
    VX_ARRAY_NUMITEMS,                                 /* vx_size */
    VX_ARRAY_CAPACITY,                                 /* vx_size, items */
    VX_ARRAY_ITEMSIZE,                                 /* vx_size, bytes */
};

enum vx_convolution_attribute_e {
    VX_CONVOLUTION_ROWS = VXLITE_ATTR(VX_TYPE_CONVOLUTION, 0), /* vx_size */
    VX_CONVOLUTION_COLUMNS,                                    /* vx_size */
    VX_CONVOLUTION_SCALE,                                      /* vx_uint32, writable */
    VX_CONVOLUTION_SIZE,                                       /* vx_size, bytes */
};

enum vx_delay_attribute_e {
    VX_DELAY_TYPE = VXLITE_ATTR(VX_TYPE_DELAY, 0), /* vx_enum */
    VX_DELAY_SLOTS,                                /* vx_size */
};

enum vx_distribution_attribute_e {
    VX_DISTRIBUTION_DIMENSIONS = VXLITE_ATTR(VX_TYPE_DISTRIBUTION, 0), /* vx_size */
    VX_DISTRIBUTION_OFFSET,                                            /* vx_int32 */
    VX_DISTRIBUTION_RANGE,                                             /* vx_uint32 */
    VX_DISTRIBUTION_BINS,                                              /* vx_size */
    VX_DISTRIBUTION_WINDOW,                                            /* vx_uint32 */
    VX_DISTRIBUTION_SIZE,                                              /* vx_size, bytes */
};

enum vx_image_attribute_e {
    VX_IMAGE_WIDTH = VXLITE_ATTR(VX_TYPE_IMAGE, 0),       /* vx_uint32 */
    VX_IMAGE_HEIGHT,                                      /* vx_uint32 */
    VX_IMAGE_FORMAT,                                      /* vx_df_image */
    VX_IMAGE_PLANES,                                      /* vx_size */
    VX_IMAGE_SPACE,                                       /* vx_enum, writable */
    VX_IMAGE_RANGE,                                       /* vx_enum */
    VX_IMAGE_MEMORY_TYPE = VXLITE_ATTR(VX_TYPE_IMAGE, 7), /* vx_enum */
    VX_IMAGE_IS_UNIFORM,                                  /* vx_bool */
    VX_IMAGE_UNIFORM_VALUE,                               /* vx_pixel_value_t */
};

enum vx_lut_attribute_e {
    VX_LUT_TYPE = VXLITE_ATTR(VX_TYPE_LUT, 0), /* vx_enum */
    VX_LUT_COUNT,                              /* vx_size */
    VX_LUT_SIZE,                               /* vx_size, bytes */
    VX_LUT_OFFSET,                             /* vx_uint32 */
};

enum vx_matrix_attribute_e {
    VX_MATRIX_TYPE = VXLITE_ATTR(VX_TYPE_MATRIX, 0), /* vx_enum */
    VX_MATRIX_ROWS,                                  /* vx_size */
    VX_MATRIX_COLUMNS,                               /* vx_size */
    VX_MATRIX_SIZE,                                  /* vx_size, bytes */
    VX_MATRIX_ORIGIN,                                /* vx_coordinates2d_t */
    VX_MATRIX_PATTERN,                               /* vx_enum */
};

enum vx_object_array_attribute_e {
    VX_OBJECT_ARRAY_ITEMTYPE = VXLITE_ATTR(VX_TYPE_OBJECT_ARRAY, 0), /* vx_enum */
    VX_OBJECT_ARRAY_NUMITEMS,                                        /* vx_size */
};

enum vx_pyramid_attribute_e {
    VX_PYRAMID_LEVELS = VXLITE_ATTR(VX_TYPE_PYRAMID, 0), /* vx_size */
    VX_PYRAMID_SCALE,                                    /* vx_float32 */
    VX_PYRAMID_WIDTH,                                    /* vx_uint32 */
    VX_PYRAMID_HEIGHT,                                   /* vx_uint32 */
    VX_PYRAMID_FORMAT,                                   /* vx_df_image */
};

enum vx_remap_attribute_e {
    VX_REMAP_SOURCE_WIDTH = VXLITE_ATTR(VX_TYPE_REMAP, 0), /* vx_uint32 */
    VX_REMAP_SOURCE_HEIGHT,                                /* vx_uint32 */
    VX_REMAP_DESTINATION_WIDTH,                            /* vx_uint32 */
    VX_REMAP_DESTINATION_HEIGHT,                           /* vx_uint32 */
};

enum vx_scalar_attribute_e {
    VX_SCALAR_TYPE = VXLITE_ATTR(VX_TYPE_SCALAR, 0), /* vx_enum */
};

enum vx_tensor_attribute_e {
    VX_TENSOR_NUMBER_OF_DIMS = VXLITE_ATTR(VX_TYPE_TENSOR, 0), /* vx_size */
    VX_TENSOR_DIMS,                                            /* vx_size[number of dims] */
    VX_TENSOR_DATA_TYPE,                                       /* vx_enum */
    VX_TENSOR_FIXED_POINT_POSITION,                            /* vx_int8 */
};

enum vx_threshold_attribute_e {
    VX_THRESHOLD_TYPE = VXLITE_ATTR(VX_TYPE_THRESHOLD, 0),         /* vx_enum */
    VX_THRESHOLD_INPUT_FORMAT = VXLITE_ATTR(VX_TYPE_THRESHOLD, 7), /* vx_df_image */
    VX_THRESHOLD_OUTPUT_FORMAT,                                    /* vx_df_image */
};

#undef VXLITE_ENUM
#undef VXLITE_ATTR

/* ---- Callbacks ---- */

typedef void(VX_CALLBACK *vx_log_callback_f)(vx_context context, vx_reference ref, vx_status status,
                                             const vx_char string[]);
typedef vx_action(VX_CALLBACK *vx_nodecomplete_f)(vx_node node);

/* Entry points of a kernel module. */
typedef vx_status(VX_API_CALL *vx_publish_kernels_f)(vx_context context);
typedef vx_status(VX_API_CALL *vx_unpublish_kernels_f)(vx_context context);

/* A user kernel's stages; params and metas have count entries. */
typedef vx_status(VX_CALLBACK *vx_kernel_validate_f)(vx_node node, const vx_reference params[],
                                                     vx_uint32 count, vx_meta_format metas[]);
typedef vx_status(VX_CALLBACK *vx_kernel_initialize_f)(vx_node node, const vx_reference *params,
                                                       vx_uint32 count);
typedef vx_status(VX_CALLBACK *vx_kernel_f)(vx_node node, const vx_reference *params,
                                            vx_uint32 count);
typedef vx_status(VX_CALLBACK *vx_kernel_deinitialize_f)(vx_node node, const vx_reference *params,
                                                         vx_uint32 count);
typedef vx_status(VX_CALLBACK *vx_kernel_image_valid_rectangle_f)(
    vx_node node, vx_uint32 index, const vx_rectangle_t *const inputs[],
    vx_rectangle_t *const outputs[]);

#ifdef __cplusplus
}
#endif

#endif
