file(GLOB references CONFIGURE_DEPENDS *.c)
add_library(vxlite_reference STATIC ${references})
target_include_directories(vxlite_reference PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vxlite_reference PUBLIC vxlite m)
