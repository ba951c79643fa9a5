/* PNG files for the examples, through libpng's simplified API. Both print why they fail. */
#ifndef PNG_FILE_H
#define PNG_FILE_H

#include <VX/vx.h>

/* As VX_DF_IMAGE_U8 or VX_DF_IMAGE_RGB, whatever the file holds. NULL on failure. */
vx_image read_png(vx_context context, const char *path, vx_df_image format);

/* From a VX_DF_IMAGE_U8 or VX_DF_IMAGE_RGB image. */
bool write_png(vx_image image, const char *path);

#endif
