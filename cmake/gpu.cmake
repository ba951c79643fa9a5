# Adds the GPU back ends whose headers are there to vxlite_objects, and defines VXL_HAVE_OPENCL and
# VXL_HAVE_CUDA for them.
