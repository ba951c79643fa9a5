/* FFmpeg's libraries take far longer to load than a still takes to run, so they sit behind a
 * module. */
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include "runner/common/names.h"
#include "runner/files/clips.h"
#include "runner/video/module.h"

static const struct vxy_video_module *module;
static char failure[PATH_MAX + 256] = "this vxlite was built without FFmpeg's libraries";

static void load_module(void)
{
#ifdef VXY_VIDEO_MODULE
    char program[PATH_MAX] = "";
    char path[PATH_MAX + sizeof VXY_VIDEO_MODULE];
    const char *slash = readlink("/proc/self/exe", program, sizeof program - 1) > 0
                            ? strrchr(program, '/')
                            : nullptr;
    snprintf(path, sizeof path, "%.*s/" VXY_VIDEO_MODULE, slash ? (int)(slash - program) : 0,
             program);
    /* NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): the path is this program's own. */
    void *library = slash ? dlopen(path, RTLD_LAZY | RTLD_LOCAL) : nullptr;
    module = library ? dlsym(library, "vxy_video_module") : nullptr;
    if (!module)
        snprintf(failure, sizeof failure, "%s", slash ? dlerror() : "/proc is not mounted");
#endif
}

const struct vxy_video_module *vxy_video(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_module);
    if (!module)
        vxy_set_error("video is not available: %s", failure);
    return module;
}

bool vxy_is_video(const char *path)
{
    return vxy_has_extension_in(path, VXY_VIDEO_EXTENSIONS);
}

const vxl_format_info_t *vxy_raw_format(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? vxy_format_named(dot + 1) : nullptr;
}

bool vxy_is_raw(const char *path)
{
    return strcmp(path, "-") == 0 || vxy_has_extension_in(path, ".raw .yuv") ||
           vxy_raw_format(path);
}
