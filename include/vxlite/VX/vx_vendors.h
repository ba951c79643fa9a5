/* OpenVX vendor identifiers: the top 12 bits of attributes, enumerators and kernel codes. */
#ifndef OPENVX_VENDORS_H
#define OPENVX_VENDORS_H

enum vx_vendor_id_e {
    VX_ID_KHRONOS = 0x000,
    VX_ID_TI,
    VX_ID_QUALCOMM,
    VX_ID_NVIDIA,
    VX_ID_ARM,
    VX_ID_BDTI,
    VX_ID_RENESAS,
    VX_ID_VIVANTE,
    VX_ID_XILINX,
    VX_ID_AXIS,
    VX_ID_MOVIDIUS,
    VX_ID_SAMSUNG,
    VX_ID_FREESCALE,
    VX_ID_AMD,
    VX_ID_BROADCOM,
    VX_ID_INTEL,
    VX_ID_MARVELL,
    VX_ID_MEDIATEK,
    VX_ID_ST,
    VX_ID_CEVA,
    VX_ID_ITSEEZ,
    VX_ID_IMAGINATION,
    VX_ID_NXP,
    VX_ID_VIDEANTIS,
    VX_ID_SYNOPSYS,
    VX_ID_CADENCE,
    VX_ID_HUAWEI,
    VX_ID_SOCIONEXT,
    VX_ID_BOSCH,

    VX_ID_USER = 0xFFE, /* kernel codes allocated at run time */
    VX_ID_MAX = 0xFFF,
    VX_ID_DEFAULT = VX_ID_MAX, /* implementations with no identifier of their own */
};

#endif
