if(NOT VXLITE_RUNNER)
  return()
endif()

vxlite_test(yaml SOURCES yaml.c yaml_mistakes.c scratch.c LIBRARIES vxlite_yaml)
vxlite_test(files SOURCES files.c rasters.c scratch.c LIBRARIES vxlite_files)
vxlite_test(command SOURCES command.c examples.c rasters.c scratch.c LIBRARIES vxlite_files)
add_dependencies(test_command vxlite_command example_harris example_stereo example_load_graph)
