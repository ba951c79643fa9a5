/* Numbers of the standard's types, and its structs as lists of them. */
#ifndef VXL_CONFORMANCE_NUMBER_H
#define VXL_CONFORMANCE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

#include <vxlite/vxlite.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

bool is_real(vx_enum type);
/* The finite ends of a numeric type. Those of 64-bit integers are where doubles stay exact. */
double type_min(vx_enum type);
double type_max(vx_enum type);

/* A whole number, as an integer type holds it under each overflow policy. */
double saturated(double number, vx_enum type);
double wrapped(double number, vx_enum type);

double load_number(const void *numbers, vx_enum type, size_t index);
/* The number must fit the type. */
void store_number(void *numbers, vx_enum type, size_t index, double number);

/* These take structs too. A number is its own only field. */
size_t type_size(vx_enum type);
int count_fields(vx_enum type);
vx_enum field_type(vx_enum type, int field);

/* Equal in value and sign, or both NaN. */
bool same_number(double a, double b);

#endif
