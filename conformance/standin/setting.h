#ifndef VXL_STANDIN_SETTING_H
#define VXL_STANDIN_SETTING_H

#include <stdlib.h>

/* One of the variables that standin.h lists. */
static inline long standin_setting(const char *name, long fallback)
{
    const char *text = getenv(name);
    return text && *text ? strtol(text, nullptr, 10) : fallback;
}

#endif
