add_executable(overhead overhead.c)
target_link_libraries(overhead PRIVATE vxlite)

add_executable(pipeline pipeline.c)
target_link_libraries(pipeline PRIVATE vxlite)

if(VXL_HAVE_CUDA)
  add_executable(gpu_bench gpu_bench.c gpu_workloads.c)
  target_include_directories(gpu_bench PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(gpu_bench PRIVATE vxlite_yaml vxlite_cuda_headers ${CMAKE_DL_LIBS})
endif()
