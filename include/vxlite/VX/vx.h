/* The OpenVX 1.3.2 API. The immediate-mode functions are in VX/vxu.h. */
#ifndef OPENVX_H
#define OPENVX_H

#include "vx_api.h"
#include "vx_kernels.h"
#include "vx_nodes.h"
#include "vx_types.h"
#include "vx_vendors.h"

/* A version has its major number in bits 15..8 and its minor in 7..0. */
#define VX_VERSION_MAJOR(x) ((vx_uint32)(x) << 8 & 0xFF00U)
#define VX_VERSION_MINOR(x) (0x00FFU & (vx_uint32)(x))

#define VX_VERSION_1_0 (0x0100U)
#define VX_VERSION_1_1 (0x0101U)
#define VX_VERSION_1_2 (0x0102U)
#define VX_VERSION_1_3 (0x0103U)

#define VX_VERSION VX_VERSION_1_3
#define VX_VERSION_PATCH (2)

#endif
