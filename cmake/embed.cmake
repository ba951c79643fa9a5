# Writes OUTPUT, a C file that holds the text of each of FILES (paths relative to ROOT).
set(arrays "")
set(table "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND table "    {\"${path}\", (const char *)file${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"targets/gpu/program.h\"\n${arrays}"
  "const struct vxl_source_file vxl_source_files[] = {\n${table}    {NULL, NULL},\n};\n")
