/* Changes to a raster. Each replaces its samples, and does nothing if there is nothing to change.
 */
#ifndef VXL_RUNNER_FILES_CONVERT_H
#define VXL_RUNNER_FILES_CONVERT_H

#include <stdint.h>

#include "runner/common/raster.h"

/* convert.c */

/* To 1, 3 or 4 channels. Alpha is dropped, or added as white; grey is repeated, or made by the gray
 * node's formula. */
bool vxy_set_channels(struct vxy_raster *raster, size_t channels);
/* Maps range[0] to 0 and range[1] to white, which is 1 for floats. With a NULL range the values are
 * kept, and must fit. */
bool vxy_set_type(struct vxy_raster *raster, const struct vxy_type *type, const double *range);

void vxy_rgbx_to_gray(const uint8_t *restrict colour, uint8_t *restrict gray, size_t count);
/* The least and the greatest finite sample. With none, the first is above the second. */
void vxy_find_extremes(const struct vxy_raster *raster, double extremes[2]);

/* orientation.c. Orientations are EXIF's and TIFF's: 1 is upright, and so is any outside 1 to 8. */

/* What a JPEG marker has before the data, and libexif wants there. */
#define VXY_EXIF_LABEL "Exif\0"

/* The data starts at its byte-order mark. */
bool vxy_turn_by_exif(struct vxy_raster *raster, const unsigned char *data, size_t size);
bool vxy_turn_upright(struct vxy_raster *raster, unsigned orientation);

#endif
