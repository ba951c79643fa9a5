#ifndef VXL_NODES_EDGES_CANNY_SHARED_H
#define VXL_NODES_EDGES_CANNY_SHARED_H

/* The ports between measuring and suppression. An L2 magnitude is squared. */
enum {
    MAGNITUDE,
    DIRECTION,
    FINE
};

/* The pixels that suppression gives to hysteresis. */
enum {
    GRADE_NONE,
    GRADE_WEAK,
    GRADE_STRONG
};

/* Squared magnitudes from a 7x7 filter reach 36 bits, so these low ones have an image of their own.
 */
enum {
    FINE_BITS = 5
};

#endif
