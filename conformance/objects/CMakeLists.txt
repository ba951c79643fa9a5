vxlite_test(objects SOURCES suite.c references.c contexts.c images.c handles.c data.c nodes.c
            formats.c containers.c tables.c tensors.c legacy.c)
vxlite_test(descriptions SOURCES descriptions.c LIBRARIES vxlite_static)

find_library(VXLITE_OPENCL_LIBRARY OpenCL)
if(VXL_HAVE_OPENCL AND VXLITE_OPENCL_LIBRARY)
  vxlite_test(device_handles SOURCES device_handles.c
              LIBRARIES vxlite vxlite_opencl_headers ${VXLITE_OPENCL_LIBRARY})
else()
  message(STATUS "vxlite: the test device_handles is left out, because it needs OpenCL")
endif()
