option(VXLITE_FUZZ "Build the libFuzzer targets, which need Clang 22 and its runtime libraries" OFF)
set(VXLITE_FUZZ_SECONDS 600 CACHE STRING "How long the target fuzz runs each of them")

# Never built: it puts the files in the compilation database, for clang-tidy.
file(GLOB own_sources CONFIGURE_DEPENDS *.c)
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_include_directories(fuzz_sources PRIVATE ${PROJECT_SOURCE_DIR})
if(NOT VXLITE_FUZZ OR NOT VXLITE_RUNNER)
  return()
endif()

# Whatever compiles the rest, Clang compiles the code under test, which then takes the place of the
# static libraries' own. fuzz_fopen keeps a path in an input from reaching any real file.
find_program(VXLITE_FUZZ_COMPILER NAMES clang-22 clang REQUIRED)
set(sanitizers -fsanitize=fuzzer,address,undefined)
set(root ${PROJECT_SOURCE_DIR})
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(flags -std=c23 -O1 -gline-tables-only ${sanitizers} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -ffp-contract=off -Wall -Dfopen=fuzz_fopen
    -I${root} -I${root}/include -I${root}/include/vxlite
    -D$<JOIN:$<TARGET_PROPERTY:vxlite_objects,COMPILE_DEFINITIONS>,$<SEMICOLON>-D>)

function(instrument variable)
  set(objects "")
  foreach(source IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${source} name)
    list(APPEND objects ${here}/${name}.o)
    add_custom_command(OUTPUT ${name}.o DEPENDS ${root}/${source} DEPFILE ${name}.d
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${VXLITE_FUZZ_COMPILER} "${flags}" -MD -MF ${name}.d
              -c ${root}/${source} -o ${here}/${name}.o
      COMMAND_EXPAND_LISTS VERBATIM)
  endforeach()
  set(${variable} ${objects} PARENT_SCOPE)
endfunction()

vxlite_glob(common ${root}/runner/common/*.c fuzz.c)
vxlite_glob(loader ${root}/runner/yaml/*.c)
if(NOT VXLITE_SANITIZE)
  vxlite_glob(runtime ${root}/runtime/*.c)
  list(APPEND loader ${runtime})
endif()
instrument(common ${common})
instrument(loader ${loader})
instrument(stills conformance/fuzz/stills.c runner/files/convert.c runner/files/frame.c
           runner/files/load.c runner/files/pnm.c runner/files/yuv.c)
instrument(cache targets/gpu/disk_cache.c)
add_custom_target(fuzz_shared DEPENDS ${common} ${stills})

# The dictionary has the ops, their keys and choices, and the words that the loader compares with.
file(GLOB texts ${root}/runner/yaml/*.c ${root}/runner/common/*.c ${root}/docs/nodes.md)
set(words "\"<<: *a\"" "\"&a \"" "\"[-1]\"" "\"[0]\"" "\"[*]\"" "\".inf\"" "\".nan\"" "\"\\x0c\"")
foreach(path IN LISTS texts)
  file(READ ${path} text)
  string(REGEX MATCHALL "[\"`#][a-zA-Z_.][a-zA-Z_0-9]+[\"`)]" found "${text}")
  list(TRANSFORM found REPLACE "^.(.*).$" "\"\\1\"")
  list(APPEND words ${found})
endforeach()
list(REMOVE_DUPLICATES words)
string(JOIN "\n" words ${words})
file(CONFIGURE OUTPUT words.dict CONTENT "@words@\n" @ONLY)

add_custom_target(fuzz)
# Registers fuzz_NAME, which replays the seeds and then tries RUNS inputs more.
function(vxlite_fuzzer name)
  cmake_parse_arguments(ARG "" "RUNS" "OBJECTS;SEEDS;OPTIONS" ${ARGN})
  set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fuzz_${name})
  instrument(own conformance/fuzz/${name}.c)
  add_custom_command(OUTPUT ${program}
    DEPENDS ${own} ${common} ${ARG_OBJECTS} vxlite_files vxlite_yaml_static vxlite_static
    COMMAND ${VXLITE_FUZZ_COMPILER} ${sanitizers} ${own} ${common} ${ARG_OBJECTS}
            $<TARGET_FILE:vxlite_files> $<TARGET_FILE:vxlite_yaml_static>
            $<TARGET_FILE:vxlite_static> ${VXLITE_LIBYAML_LDFLAGS} ${VXLITE_CODECS_LDFLAGS}
            -o ${program}
    VERBATIM)
  add_custom_target(build_fuzz_${name} ALL DEPENDS ${program})
  add_dependencies(build_fuzz_${name} fuzz_shared)

  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${ARG_SEEDS})
  string(JOIN "," seeds ${seeds})
  set(run ${program} -seed_inputs=${seeds} -timeout=60 ${ARG_OPTIONS})
  add_test(NAME fuzz_${name} COMMAND ${run} -seed=1 -runs=${ARG_RUNS})
  add_custom_target(run_fuzz_${name} DEPENDS build_fuzz_${name} USES_TERMINAL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${name}
    COMMAND ${run} -max_total_time=${VXLITE_FUZZ_SECONDS} ${name})
  add_dependencies(fuzz run_fuzz_${name})
endfunction()

vxlite_fuzzer(loader RUNS 3000 OBJECTS ${loader} SEEDS ${root}/examples/*.yaml
              OPTIONS -dict=words.dict -mutate_depth=2)
vxlite_fuzzer(npy RUNS 4000 OBJECTS ${stills})
vxlite_fuzzer(pnm RUNS 10000 OBJECTS ${stills})
vxlite_fuzzer(cache RUNS 2000 OBJECTS ${cache})
