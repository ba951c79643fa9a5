/* A YAML graph in a C program: example_load_graph examples/edges.yaml photo.png edges.png */
#include <stdio.h>
#include <stdlib.h>

#include <vxlite/vxlite_yaml.h>

#include "png_file.h"

static bool save_edges(vx_context context, const char *graph_path, vx_image image, const char *path)
{
    const vxl_binding_t bindings[] = {{"image", (vx_reference)image}, {}};
    const vxl_setting_t params[] = {{"threshold", "48"}, {}};
    vxl_graph_file file;
    vx_graph graph = vxlLoadGraph(context, graph_path, bindings, params, &file);
    if (!graph) {
        fprintf(stderr, "%s\n", vxlGetLoadError());
        return false;
    }
    vx_image edges = (vx_image)vxlGetGraphObject(file, "edges");
    bool ok = edges && vxProcessGraph(graph) == VX_SUCCESS;
    if (ok)
        ok = write_png(edges, path);
    else
        fprintf(stderr, "%s\n", edges ? vxlGetLastError() : vxlGetLoadError());
    vxlCloseGraphFile(&file);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "Usage: %s edges.yaml IMAGE.png OUTPUT.png\n", argv[0]);
        return 2;
    }
    vx_context context = vxCreateContext();
    vx_image image = read_png(context, argv[2], VX_DF_IMAGE_U8);
    bool ok = image && save_edges(context, argv[1], image, argv[3]);
    vxReleaseContext(&context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
