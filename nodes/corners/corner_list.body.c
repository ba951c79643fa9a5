#include "targets/body.h"

/* Every pixel that is neither 0 nor NaN. */
BODY(find_candidates, 32)
{
    vf32 strength = in_f32(p, 0, PIXEL_F32, 0, 0);
    emit(p, (strength > 0.0f) | (strength < 0.0f), bits_of_f32(strength));
}
