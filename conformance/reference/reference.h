/* What each node must compute: naive, in double precision, and sharing no code with the library. */
#ifndef VXL_CONFORMANCE_REFERENCE_H
#define VXL_CONFORMANCE_REFERENCE_H

#include "conformance/reference/value.h"

enum {
    MAX_PARAMS = 16,
    MAX_RANGES = 4
};

/* One node with its values. An absent optional parameter is NULL. */
struct call {
    const vxl_op_info_t *op;
    vx_border_t border;
    struct value *args[MAX_PARAMS];
    /* In the copy that a `whole` reference fills in: the call under judgement, to settle ties. */
    const struct call *judged;
};

/* One sample of the output parameter with that index. */
struct place {
    int output, x, y, channel;
};

/* The right answers for a sample. There are several only at a discontinuity, where the rounding of
 * floats may decide either way. A range of NaN stands for NaN. */
struct allowed {
    int count;
    struct {
        double low, high;
    } ranges[MAX_RANGES];
};

struct allowed exactly(double number);
void allow(struct allowed *allowed, double low, double high);

/* Runs a public node, judges it, and leaves its results in the call's outputs. */
typedef void run_f(const struct call *call);

struct reference {
    const char *name;
    /* One of these two. `whole` fills in the outputs of a copy of the call, which start as 0. */
    struct allowed (*sample)(const struct call *call, struct place at);
    void (*whole)(const struct call *call, run_f *run);

    /* The rest are optional. */
    /* Of the window, for the valid region. */
    int (*radius)(const struct call *call);
    /* In place of the rule for windows. */
    vx_rectangle_t (*valid)(const struct call *call);
    /* The share of pixels that may differ from those of `whole`. */
    double (*may_differ)(const struct call *call);
    /* Rough steps for each pixel, or INFINITY for a call that the verifier refuses. It sees sizes
     * and scalars, but no pixels. */
    double (*cost)(const struct call *call);
};

/* NULL if there is none. */
const struct reference *find_reference(const char *name);
int count_ops(void);
const vxl_op_info_t *find_op(const char *name);
struct value *argument(const struct call *call, const char *name);

double call_cost(const struct call *call);

/* Whether the call's outputs are right for its inputs. */
bool judge(const struct call *call, run_f *run, char why[TEXT_SIZE]);

#endif
