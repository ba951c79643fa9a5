# Makes vxlite_embedded, which holds the text of each file in the list `embedded`.
block()
  set(rows "")
  foreach(path IN LISTS embedded)
    string(APPEND rows "{\"${path}\", (const char *)(const unsigned char[]){\n"
                       "#embed <${path}>\n, 0}},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded.c CONTENT [[
#include "targets/gpu/program.h"
const struct vxl_source_file vxl_source_files[] = {
${rows}{}};
]])
endblock()
add_library(vxlite_embedded OBJECT ${PROJECT_BINARY_DIR}/embedded.c)
target_include_directories(vxlite_embedded PRIVATE .)
target_compile_options(vxlite_embedded PRIVATE --embed-dir=${PROJECT_SOURCE_DIR})
# A compiler cache may overlook what #embed reads, and give stale kernels.
set_target_properties(vxlite_embedded PROPERTIES C_COMPILER_LAUNCHER "")
