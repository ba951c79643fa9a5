/* Text that is printed into memory. */
#ifndef VXL_RUNTIME_TEXT_H
#define VXL_RUNTIME_TEXT_H

#include <stdio.h>

/* As open_memstream, but fclose fails if any write has. With glibc's, a failed allocation drops
 * text in silence. The caller frees *text in either case. */
FILE *vxl_open_text(char **text, size_t *size);

#endif
