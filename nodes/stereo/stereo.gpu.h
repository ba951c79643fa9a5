/* Both kinds of message have the kernels `iterate` and `decide`. What they share comes first,
 * because a file is expanded only where it is first named. */
#include "nodes/stereo/costs.gpu.h"

#if FLOAT_COSTS
#include "nodes/stereo/messages_f32.gpu.h"
#else
#include "nodes/stereo/messages_s16.gpu.h"
#endif
