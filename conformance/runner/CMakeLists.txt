if(NOT VXLITE_RUNNER OR NOT VXLITE_EXAMPLES)
  return()
endif()

vxlite_test(yaml SOURCES yaml.c yaml_mistakes.c yaml_limits.c every_op.c scratch.c
            LIBRARIES vxlite_yaml m)
vxlite_test(files SOURCES files.c tiff.c damage.c samples.c rasters.c scratch.c
            LIBRARIES vxlite_files PkgConfig::VXLITE_CODECS)
# It replaces glibc's malloc, as a sanitizer would.
if(NOT VXLITE_SANITIZE)
  vxlite_test(starved SOURCES starved.c samples.c rasters.c scratch.c
              LIBRARIES vxlite_files PkgConfig::VXLITE_CODECS)
endif()
vxlite_test(command SOURCES command.c examples.c rasters.c scratch.c seeing.c
            LIBRARIES vxlite_files)
add_dependencies(test_command vxlite_command example_harris example_stereo example_tracker
                 example_load_graph vxlite_test_module)
target_compile_definitions(test_command PRIVATE VXL_TEST_MODULE="$<TARGET_FILE:vxlite_test_module>")
vxlite_test(batch SOURCES batch.c resume.c mishaps.c clips.c objects.c footage.c rasters.c scratch.c
            LIBRARIES vxlite_files)
add_dependencies(test_batch vxlite_command vxlite_test_module)
target_compile_definitions(test_batch PRIVATE VXL_TEST_MODULE="$<TARGET_FILE:vxlite_test_module>")
if(TARGET vxlite_video)
  target_compile_definitions(test_batch PRIVATE VXL_HAVE_VIDEO)
endif()
vxlite_test_on_targets(examples SOURCES targets.c scratch.c)
add_dependencies(test_examples vxlite_command)
