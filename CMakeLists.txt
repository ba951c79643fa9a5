cmake_minimum_required(VERSION 4.4)
project(vxlite VERSION 0.1.0 LANGUAGES C DESCRIPTION "Vision graph runtime on the OpenVX 1.3.2 API")

if(NOT (CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "vxlite: expected GCC 16, Clang 22 or later, given "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
endif()

# Inside another project, the default is the libraries alone, and its settings stay as they are.
option(VXLITE_RUNNER "Build the vxlite command, which needs libyaml and the codecs" ${PROJECT_IS_TOP_LEVEL})
option(VXLITE_EXAMPLES "With the command, build the examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VXLITE_TESTS "Build the tests, if Check is installed" ${PROJECT_IS_TOP_LEVEL})
option(VXLITE_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(VXLITE_AVX512 "On x86-64, build the AVX-512 code beside the AVX2 code" ON)
option(VXLITE_WERROR "Treat warnings as errors" OFF)
set(VXLITE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  # Neither a missing build type nor the parent's -ffast-math may cost speed or change results.
  add_compile_options($<$<CONFIG:>:-O3> -fno-fast-math)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# Contraction would make float results depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                    -Wstrict-prototypes -Wvla -Wno-missing-field-initializers)
# The API's unions are copied and compared whole, after one member was given.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fzero-init-padding-bits=unions>)
add_compile_definitions(_GNU_SOURCE)
if(VXLITE_AVX512 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_definitions(VXL_HAVE_AVX512)
endif()
if(VXLITE_WERROR)
  add_compile_options(-Werror)
endif()
if(VXLITE_SANITIZE)
  add_compile_options(-fsanitize=${VXLITE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(VXL_SANITIZED)
  add_link_options(-fsanitize=${VXLITE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)

# A file's name says how it is built; docs/writing-nodes.md has the table.
function(vxlite_glob variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
vxlite_glob(sources runtime/*.c nodes/*.c targets/cpu/*.c targets/gpu/*.c)
vxlite_glob(wide nodes/*.body.c nodes/*.wide.cpu.c targets/cpu/*.cpu.c)
vxlite_glob(per_isa nodes/*.body.c nodes/*.cpu.c targets/cpu/*.cpu.c)
vxlite_glob(embedded nodes/*.body.c nodes/*.gpu.h nodes/*.shared.h targets/gpu/kernel/*.h)
list(REMOVE_ITEM sources ${per_isa} "")
list(APPEND embedded targets/body.h targets/portable.h targets/lanes_scalar.h
     targets/words.h targets/words_scalar.h)

include_directories(include include/vxlite)
include(cmake/embed.cmake)
add_library(vxlite_objects OBJECT ${sources} ${per_isa}  targets/list.c)
target_include_directories(vxlite_objects PRIVATE .)
set(objects $<TARGET_OBJECTS:vxlite_objects> $<TARGET_OBJECTS:vxlite_embedded>)

# Compiles the nodes' arithmetic once more. Lanes past the end of a short row hold anything and may
# overflow, hence -fwrapv.
macro(vxlite_add_isa name files)
  add_library(vxlite_${name} OBJECT ${${files}})
  target_include_directories(vxlite_${name} PRIVATE .)
  target_compile_options(vxlite_${name} PRIVATE -fwrapv ${ARGN})
  list(APPEND objects $<TARGET_OBJECTS:vxlite_${name}>)
endmacro()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  vxlite_add_isa(avx2 per_isa -DVXL_AVX2 -mavx2 -mfma)
  if(VXLITE_AVX512)
    vxlite_add_isa(avx512 wide -DVXL_AVX512 -mfma -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  vxlite_add_isa(neon per_isa -DVXL_NEON)
endif()
include(cmake/gpu.cmake)

# vxlite_add_libraries(NAME PUBLIC_NAME PUBLIC_STATIC_NAME OBJECT...) makes libNAME.so as the target
# NAME, and libNAME.a as NAME_static. Other projects know them as vxlite::PUBLIC_NAME and so on.
function(vxlite_add_libraries name public public_static)
  add_library(${name} SHARED ${ARGN})
  add_library(${name}_static STATIC ${ARGN})
  add_library(vxlite::${public} ALIAS ${name})
  add_library(vxlite::${public_static} ALIAS ${name}_static)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${public} VERSION ${PROJECT_VERSION}
                                           SOVERSION ${PROJECT_VERSION_MAJOR})
  set_target_properties(${name}_static PROPERTIES EXPORT_NAME ${public_static} OUTPUT_NAME ${name})
  if(NOT VXLITE_SANITIZE AND PROJECT_IS_TOP_LEVEL)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

vxlite_add_libraries(vxlite vxlite static ${objects})
set(vxlite_link_names openvx vxu)
foreach(library vxlite vxlite_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/vxlite>)
  target_link_libraries(${library} PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
  foreach(alias IN LISTS vxlite_link_names)
    add_custom_command(TARGET ${library} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_LINKER_FILE_NAME:${library}>
              $<TARGET_FILE_DIR:${library}>/lib${alias}$<TARGET_LINKER_FILE_SUFFIX:${library}>)
  endforeach()
endforeach()

add_subdirectory(runner)
if(VXLITE_RUNNER AND VXLITE_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
if(VXLITE_TESTS)
  enable_testing()
  add_subdirectory(conformance)
endif()
if(VXLITE_INSTALL)
  include(cmake/install.cmake)
endif()
if(VXLITE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/deb.cmake)
endif()
