if(VXLITE_RUNNER)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(VXLITE_LIBYAML REQUIRED IMPORTED_TARGET yaml-0.1)
elseif(PKG_CONFIG_FOUND)
  pkg_check_modules(VXLITE_LIBYAML QUIET IMPORTED_TARGET yaml-0.1)
endif()
if(NOT TARGET PkgConfig::VXLITE_LIBYAML)
  message(STATUS "vxlite: pkg-config has no libyaml, so the YAML loader is left out")
  return()
endif()

file(GLOB loader_sources CONFIGURE_DEPENDS common/*.c yaml/*.c)
add_library(vxlite_yaml_objects OBJECT ${loader_sources})
target_include_directories(vxlite_yaml_objects PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(vxlite_yaml_objects PRIVATE PkgConfig::VXLITE_LIBYAML)

vxlite_add_libraries(vxlite_yaml yaml yaml_static $<TARGET_OBJECTS:vxlite_yaml_objects>)
target_link_libraries(vxlite_yaml PUBLIC vxlite PRIVATE PkgConfig::VXLITE_LIBYAML m)
target_link_libraries(vxlite_yaml_static PUBLIC vxlite_static
  PRIVATE $<BUILD_INTERFACE:PkgConfig::VXLITE_LIBYAML> m INTERFACE $<INSTALL_INTERFACE:yaml>)

if(NOT VXLITE_RUNNER)
  return()
endif()
pkg_check_modules(VXLITE_CODECS REQUIRED IMPORTED_TARGET GLOBAL
                  libpng>=1.6.34 libjpeg libexif libisal libtiff-4>=4.5)

file(GLOB file_sources CONFIGURE_DEPENDS files/*.c)
add_library(vxlite_files STATIC ${file_sources})
target_include_directories(vxlite_files PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vxlite_files PUBLIC vxlite_yaml_static PRIVATE PkgConfig::VXLITE_CODECS
                                   Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)
# It exports the whole API, so that a module's kernels reach the runtime that has the context.
add_executable(vxlite_command ${command_sources} ${objects})
set_target_properties(vxlite_command PROPERTIES OUTPUT_NAME vxlite EXPORT_NAME command
                                                ENABLE_EXPORTS ON)
add_executable(vxlite::command ALIAS vxlite_command)
target_link_libraries(vxlite_command PRIVATE vxlite_files Threads::Threads)

set(VXLITE_VIDEO AUTO CACHE STRING "Read and write video through FFmpeg: ON, OFF or AUTO")
if(VXLITE_VIDEO)
  pkg_check_modules(VXLITE_FFMPEG IMPORTED_TARGET libavformat>=59 libavcodec libavutil libswscale)
endif()
if(VXLITE_VIDEO AND VXLITE_FFMPEG_FOUND)
  file(GLOB video_sources CONFIGURE_DEPENDS video/*.c)
  add_library(vxlite_video MODULE ${video_sources})
  target_include_directories(vxlite_video PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(vxlite_video PRIVATE PkgConfig::VXLITE_FFMPEG Threads::Threads)
  set_target_properties(vxlite_video PROPERTIES PREFIX "" OUTPUT_NAME video
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/vxlite)
  # From the command's folder, in the build tree and once installed.
  target_compile_definitions(vxlite_files PRIVATE VXY_VIDEO_MODULE="../lib/vxlite/video.so")
  add_dependencies(vxlite_command vxlite_video)
elseif(VXLITE_VIDEO STREQUAL "AUTO")
  message(STATUS "vxlite: FFmpeg's libraries (5.0 or later) are not installed, so video is left out")
elseif(VXLITE_VIDEO)
  message(FATAL_ERROR "VXLITE_VIDEO needs libavformat, libavcodec and libswscale 5.0 or later")
endif()
