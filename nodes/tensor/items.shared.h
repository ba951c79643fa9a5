/* What the stages that convert a tensor's elements tell their bodies. */
#ifndef VXL_NODES_TENSOR_ITEMS_H
#define VXL_NODES_TENSOR_ITEMS_H

/* Constants. */
enum {
    FROM_ITEM,
    TO_ITEM,
};

/* Two of each size. */
enum {
    ITEM_U8,
    ITEM_S8,
    ITEM_U16,
    ITEM_S16,
    ITEM_F32,
};

/* The sizes of a conversion's items. Each pair has a body, unless the result wraps. */
#define EVERY_CONVERSION(SIZES)                                                                    \
    SIZES(1, 1)                                                                                    \
    SIZES(1, 2) SIZES(1, 4) SIZES(2, 1) SIZES(2, 2) SIZES(2, 4) SIZES(4, 1) SIZES(4, 2) SIZES(4, 4)

/* A conversion's arguments. */
enum {
    FROM_UNIT,
    ITEM_OFFSET,
    ITEM_NORM,
    TO_UNITS,
    ITEM_LOWEST, /* of an integer output */
    ITEM_HIGHEST,
    CONVERSION_ARGS,
};

#endif
