#include "runner/common/image.h"

struct vxy_shape vxy_shape_of(vx_image image)
{
    struct vxy_shape shape = {};
    vxQueryImage(image, VX_IMAGE_WIDTH, &shape.width, sizeof shape.width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &shape.height, sizeof shape.height);
    vxQueryImage(image, VX_IMAGE_FORMAT, &shape.format, sizeof shape.format);
    return shape;
}

bool vxy_map_image(vx_image image, vx_enum usage, struct vxy_mapping *mapping)
{
    struct vxy_shape shape = vxy_shape_of(image);
    vx_rectangle_t whole = {0, 0, shape.width, shape.height};
    return vxy_ok(vxMapImagePatch(image, &whole, 0, &mapping->id, &mapping->layout,
                                  &mapping->pixels, usage, VX_MEMORY_TYPE_HOST, VX_NOGAP_X));
}

vx_enum vxy_object_type(vx_reference object)
{
    vx_enum type = VX_TYPE_INVALID;
    vxQueryReference(object, VX_REFERENCE_TYPE, &type, sizeof type);
    return type;
}

size_t vxy_element_count(vx_reference object)
{
    vx_enum type = vxy_object_type(object);
    vx_size count = 0;
    if (type == VX_TYPE_PYRAMID)
        vxQueryPyramid((vx_pyramid)object, VX_PYRAMID_LEVELS, &count, sizeof count);
    else if (type == VX_TYPE_OBJECT_ARRAY)
        vxQueryObjectArray((vx_object_array)object, VX_OBJECT_ARRAY_NUMITEMS, &count, sizeof count);
    else if (type == VX_TYPE_DELAY)
        vxQueryDelay((vx_delay)object, VX_DELAY_SLOTS, &count, sizeof count);
    return count;
}

vx_reference vxy_element_of(vx_reference object, int index)
{
    vx_enum type = vxy_object_type(object);
    if (type == VX_TYPE_PYRAMID)
        return (vx_reference)vxGetPyramidLevel((vx_pyramid)object, index);
    if (type == VX_TYPE_OBJECT_ARRAY)
        return vxGetObjectArrayItem((vx_object_array)object, index);
    vx_reference slot = vxGetReferenceFromDelay((vx_delay)object, index);
    if (vxGetStatus(slot) == VX_SUCCESS)
        vxRetainReference(slot);
    return slot;
}

struct vxy_shape vxy_base_shape(vx_reference object)
{
    if (vxy_object_type(object) == VX_TYPE_IMAGE)
        return vxy_shape_of((vx_image)object);
    if (vxy_element_count(object) == 0)
        return (struct vxy_shape){};
    vx_reference first = vxy_element_of(object, 0);
    struct vxy_shape shape = vxy_base_shape(first);
    vxy_release(first);
    return shape;
}
