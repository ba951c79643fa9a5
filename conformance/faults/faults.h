/* Fails each allocation and each start of a thread in turn. Every failure must be reported or do no
 * harm, leak nothing, and leave the call fit to be made again. */
#ifndef VXL_CONFORMANCE_FAULTS_H
#define VXL_CONFORMANCE_FAULTS_H

#include <vxlite/vxlite_yaml.h>

#include "conformance/harness/report.h"
#include "conformance/suite.h"

/* ---- injection.c. Check allocates, so nothing may assert while a fault is due. ---- */

/* The request with that number, from 1, fails; and if the fault lasts, so do all after it. */
void schedule_fault(long number, bool lasts);
/* Returns whether any request has failed since the first call. */
bool end_faults(void);
long count_requests(void);

/* The second gives the number of blocks that were allocated between the two and not freed. */
void track_blocks(void);
size_t count_leaks(void);

/* ---- suite.c ---- */

bool is_explained(vx_status status, const char *message);
/* Takes a call's result. After a failure, which must have said what it lacked, it ends the faults
 * and returns true, so that the call is made again. A second failure fails the test. */
bool must_repeat(vx_status status, const char *message, const char *call);

#define TRY(call)                                                                                  \
    while (must_repeat(call, vxlGetLastError(), #call))                                            \
    continue

/* Declares the variable. */
#define MAKE(type, variable, call)                                                                 \
    type variable;                                                                                 \
    TRY(vxGetStatus((vx_reference)((variable) = (call))))

/* Returns a checksum of its results. It may leave its objects to the context. */
typedef uint64_t scenario_f(vx_context context, const void *subject);

/* Runs it with each request failing, or if it is long with a seeded sample unless the test is full;
 * and with a sample of faults that last. */
void fail_each_request(scenario_f *scenario, const void *subject, bool is_long);

/* Of the first plane. */
vx_image make_noise(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format);
/* Of an image's first plane, an array's length or a scalar. */
uint64_t checksum_of(void *object);
uint64_t checksum_of_bytes(uint64_t sum, const void *bytes, size_t size);

void add_object_tests(TCase *tests);
void add_graph_tests(TCase *tests);
void add_example_tests(TCase *tests);

#endif
