/* The long run of random graphs that VXLITE_TEST_GRAPHS asks for. */
#ifndef VXL_CONFORMANCE_MANY_H
#define VXL_CONFORMANCE_MANY_H

#include <check.h>

void add_many_graphs(Suite *suite);

#endif
