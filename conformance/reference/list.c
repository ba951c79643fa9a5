#include <string.h>

#include "conformance/reference/reference.h"

/* One for each family of nodes. Each ends at a NULL name. */
extern const struct reference corner_references[], filter_references[], picture_references[],
    point_references[], stereo_references[], warp_references[];

const struct reference *find_reference(const char *name)
{
    static const struct reference *const families[] = {
        corner_references, filter_references, picture_references,
        point_references,  stereo_references, warp_references,
    };
    for (int i = 0; i < COUNT(families); i++)
        for (const struct reference *reference = families[i]; reference->name; reference++)
            if (strcmp(reference->name, name) == 0)
                return reference;
    return NULL;
}
