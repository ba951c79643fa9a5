/* Files to and from a graph's objects. docs/command.md has the rules. */
#ifndef VXL_RUNNER_FILES_FILES_H
#define VXL_RUNNER_FILES_FILES_H

#include "runner/common/raster.h"

/* convert.c. Both replace the raster's samples, and do nothing if there is nothing to change. */

/* Alpha is dropped or added as 255, and grey is repeated. Colour cannot become grey here. */
bool vxy_set_channels(struct vxy_raster *raster, size_t channels);
/* Maps range[0] to 0 and range[1] to white, which is 1 for floats. With a NULL range the values are
 * kept, and must fit. */
bool vxy_set_type(struct vxy_raster *raster, const struct vxy_type *type, const double *range);

/* load.c */

/* The file's content says what kind it is. The caller frees the samples, also after a failure. */
bool vxy_read_raster(const char *path, struct vxy_raster *raster);
/* In one of the formats that the input accepts. NULL on failure. */
vx_image vxy_load_image(vx_context context, const char *path, const vxl_port_info_t *input);

/* save.c */

struct vxy_output {
    const vxl_port_info_t *port;
    const char *path;
    vx_reference object; /* not held */
};

/* That the path's extension can hold the port's type, and the object's format once there is one. */
bool vxy_check_extension(const struct vxy_output *output);
bool vxy_write_output(const struct vxy_output *output, FILE *file);

/* commit.c */

/* That each output can be written, and is neither another output nor one of the files read. */
bool vxy_check_destinations(const struct vxy_output *outputs, size_t count,
                            const char *const *read_paths, size_t read_count);
/* Writes all of the outputs, or leaves every file as it was. */
bool vxy_save_outputs(const struct vxy_output *outputs, size_t count);

#endif
