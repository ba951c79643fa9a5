# Adds the GPU back ends whose headers are there to vxlite_objects, and defines VXL_HAVE_OPENCL and
# VXL_HAVE_CUDA for them, in C and in CMake. Only headers are needed: the runtimes load on demand.
set(VXLITE_OPENCL AUTO CACHE STRING "Build the opencl target: AUTO, ON or OFF")
set(VXLITE_CUDA AUTO CACHE STRING "Build the cuda target: AUTO, ON or OFF")
set(VXLITE_CUDA_ROOT "" CACHE STRING "Folders whose include/ has cuda.h and nvrtc.h")

# Looks for each of HEADERS and caches its folder as VXLITE_<HEADER>_DIR, such as VXLITE_NVRTC_H_DIR.
function(vxlite_add_backend name)
  cmake_parse_arguments(ARG "" "ADVICE" "HEADERS;HINTS" ${ARGN})
  string(TOUPPER ${name} NAME)
  string(TOUPPER "${VXLITE_${NAME}}" wanted)
  set_property(CACHE VXLITE_${NAME} PROPERTY STRINGS AUTO ON OFF)
  set(VXL_HAVE_${NAME} FALSE PARENT_SCOPE)
  if(NOT wanted MATCHES "^(AUTO|ON|OFF)$")
    message(FATAL_ERROR "vxlite: VXLITE_${NAME} must be AUTO, ON or OFF, not '${VXLITE_${NAME}}'")
  elseif(wanted STREQUAL "OFF")
    message(STATUS "vxlite: the ${name} target is left out, because VXLITE_${NAME} is OFF")
    return()
  elseif(wanted STREQUAL "AUTO" AND CMAKE_CROSSCOMPILING)
    message(STATUS "vxlite: a cross build leaves the ${name} target out, unless VXLITE_${NAME} is ON")
    return()
  endif()

  set(folders "")
  foreach(header IN LISTS ARG_HEADERS)
    string(MAKE_C_IDENTIFIER VXLITE_${header}_DIR folder)
    string(TOUPPER ${folder} folder)
    find_path(${folder} ${header} HINTS ${ARG_HINTS} CMAKE_FIND_ROOT_PATH_BOTH
              PATH_SUFFIXES include targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include
                            targets/sbsa-linux/include)
    if(${folder})
      list(APPEND folders ${${folder}})
    elseif(wanted STREQUAL "ON")
      message(FATAL_ERROR "vxlite: VXLITE_${NAME} is ON, but ${header} was not found: ${ARG_ADVICE}")
    else()
      message(STATUS "vxlite: the ${name} target is left out, because ${header} was not found: "
                     "${ARG_ADVICE}")
      return()
    endif()
  endforeach()

  # Searched last, since such a folder may also hold another system's C library.
  add_library(vxlite_${name}_headers INTERFACE)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    target_compile_options(vxlite_${name}_headers INTERFACE -idirafter${folder})
  endforeach()
  vxlite_glob(sources targets/${name}/*.c)
  target_sources(vxlite_objects PRIVATE ${sources})
  target_link_libraries(vxlite_objects PRIVATE vxlite_${name}_headers)
  target_compile_definitions(vxlite_objects PRIVATE VXL_HAVE_${NAME})
  set(VXL_HAVE_${NAME} TRUE PARENT_SCOPE)
  message(STATUS "vxlite: the ${name} target is built, with the headers in ${folders}")
endfunction()

vxlite_add_backend(opencl HEADERS CL/cl.h ADVICE "install the OpenCL headers (opencl-c-headers)")

set(cuda_roots ${VXLITE_CUDA_ROOT} $ENV{CUDA_HOME} $ENV{CUDA_PATH} /usr/local/cuda)
find_program(VXLITE_NVCC nvcc)
if(VXLITE_NVCC)
  get_filename_component(nvcc ${VXLITE_NVCC} REALPATH)
  get_filename_component(nvcc_root ${nvcc}/../.. ABSOLUTE)
  list(APPEND cuda_roots ${nvcc_root})
endif()
vxlite_add_backend(cuda HEADERS cuda.h nvrtc.h HINTS ${cuda_roots} /opt/cuda $ENV{CONDA_PREFIX}
                   ADVICE "install the CUDA toolkit, or set VXLITE_CUDA_ROOT to its folder")
