/* The OpenCL devices that there are, and what each can do. */
#include <stdio.h>
#include <string.h>

#include "targets/opencl/internal.h"

/* What the loader answers when no driver is installed. */
constexpr cl_int PLATFORM_NOT_FOUND = -1001;

#define FIELD(name) offsetof(struct vxl_cl_traits, name), sizeof((struct vxl_cl_traits){}.name)

static const struct query {
    size_t offset, size;
    cl_uint what;
    bool of_platform;
} queries[] = {
    {FIELD(name), CL_DEVICE_NAME},
    {FIELD(platform), CL_DEVICE_PLATFORM},
    {FIELD(type), CL_DEVICE_TYPE},
    {FIELD(available), CL_DEVICE_AVAILABLE},
    {FIELD(has_compiler), CL_DEVICE_COMPILER_AVAILABLE},
    {FIELD(little_endian), CL_DEVICE_ENDIAN_LITTLE},
    {FIELD(floats), CL_DEVICE_SINGLE_FP_CONFIG},
    {FIELD(processors), CL_DEVICE_MAX_COMPUTE_UNITS},
    {FIELD(max_threads), CL_DEVICE_MAX_WORK_GROUP_SIZE},
    {FIELD(memory_bytes), CL_DEVICE_GLOBAL_MEM_SIZE},
    {FIELD(max_allocation), CL_DEVICE_MAX_MEM_ALLOC_SIZE},
    {FIELD(shared_bytes), CL_DEVICE_LOCAL_MEM_SIZE},
    {FIELD(profile), CL_DEVICE_PROFILE},
    {FIELD(version), CL_DEVICE_VERSION},
    {FIELD(language), CL_DEVICE_OPENCL_C_VERSION},
    {FIELD(driver), CL_DRIVER_VERSION},
    {FIELD(platform_name), CL_PLATFORM_NAME, true},
    {FIELD(platform_version), CL_PLATFORM_VERSION, true},
};

cl_int vxl_cl_read_traits(cl_device_id id, struct vxl_cl_traits *traits)
{
    *traits = (struct vxl_cl_traits){.name = "a device", .has_int64 = true};
    cl_int error = CL_SUCCESS;
    for (const struct query *query = queries; query < queries + VXL_COUNT(queries) && !error;
         query++) {
        void *field = (char *)traits + query->offset;
        error = query->of_platform
                    ? vxl_cl.clGetPlatformInfo(traits->platform, query->what, query->size, field,
                                               nullptr)
                    : vxl_cl.clGetDeviceInfo(id, query->what, query->size, field, nullptr);
    }
    if (!error && strcmp(traits->profile, "EMBEDDED_PROFILE") == 0) {
        char extensions[16384] = "";
        error = vxl_cl.clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions,
                                       nullptr);
        traits->has_int64 = strstr(extensions, "cles_khr_int64");
    }
    return error;
}

const char *vxl_cl_shortcoming(const struct vxl_cl_traits *traits)
{
    if (!traits->available)
        return "its driver reports it as not available";
    if (!traits->has_compiler)
        return "its driver has no compiler";
    if (strcmp(traits->language, "OpenCL C 1.2") < 0)
        return "it lacks OpenCL C 1.2; update its driver";
    if (!traits->little_endian)
        return "it is big-endian";
    return traits->has_int64 ? nullptr : "it has no 64-bit integers";
}

/* Returns its rank: 0 if it cannot be used, and the most for a GPU. */
static int describe(cl_device_id id, struct vxl_listed_device *device, cl_int *error)
{
    struct vxl_cl_traits traits;
    *error = vxl_cl_read_traits(id, &traits);
    bool is_gpu = traits.type & CL_DEVICE_TYPE_GPU;
    const char *problem = vxl_cl_shortcoming(&traits);
    device->unusable = *error || problem;
    snprintf(device->name, sizeof device->name, "%.127s", traits.name);
    if (*error)
        snprintf(device->text, sizeof device->text,
                 "%.127s cannot be used: OpenCL could not query it (error %d)", traits.name,
                 *error);
    else if (problem)
        snprintf(device->text, sizeof device->text, "%.127s cannot be used: %s", traits.name,
                 problem);
    else
        snprintf(device->text, sizeof device->text,
                 "%.127s (%s, %u compute units, %llu MiB, %.100s)%s", traits.name,
                 is_gpu ? "GPU" : "not a GPU", traits.processors,
                 (unsigned long long)traits.memory_bytes >> 20, traits.platform_name,
                 traits.floats & CL_FP_DENORM
                     ? ""
                     : "; it has no denormals, so floats below 1.2e-38 become 0");
    return device->unusable ? 0 : 1 + is_gpu;
}

/* A broken driver must not hide the others, so most errors only explain an empty list. A lack of
 * memory may pass, and going on would give this one context another device than it should have. */
static void note_error(struct vxl_cl_survey *survey, cl_int error)
{
    if (error == CL_SUCCESS || error == CL_DEVICE_NOT_FOUND || error == PLATFORM_NOT_FOUND)
        return;
    snprintf(survey->list.reason, sizeof survey->list.reason,
             "OpenCL could not list its devices (error %d)", error);
    survey->is_starved |= error == CL_OUT_OF_HOST_MEMORY;
}

static void find_devices(struct vxl_cl_survey *survey)
{
    struct vxl_device_list *list = &survey->list;
    cl_platform_id platforms[VXL_MAX_DEVICES];
    cl_uint platform_count = 0;
    cl_int error = vxl_cl.clGetPlatformIDs(VXL_MAX_DEVICES, platforms, &platform_count);
    note_error(survey, error);
    platform_count = error ? 0 : VXL_MIN(platform_count, VXL_MAX_DEVICES);
    for (cl_uint i = 0; i < platform_count && list->count < VXL_MAX_DEVICES; i++) {
        cl_uint room = VXL_MAX_DEVICES - list->count, found = 0;
        error = vxl_cl.clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room,
                                      survey->ids + list->count, &found);
        note_error(survey, error);
        list->count += error ? 0 : VXL_MIN(found, room);
    }
}

void vxl_cl_survey(struct vxl_cl_survey *survey)
{
    /* Some drivers set themselves up in the first query, and not safely between threads. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    *survey = (struct vxl_cl_survey){.list.target = "opencl"};
    struct vxl_device_list *list = &survey->list;
    const char *missing = vxl_cl_load();
    snprintf(list->reason, sizeof list->reason, "%s",
             missing ? missing
                     : "no OpenCL driver offers a device; install your GPU's driver, or PoCL "
                       "(pocl-opencl-icd) to run on the CPU");
    if (missing)
        return;
    pthread_mutex_lock(&lock);
    find_devices(survey);
    pthread_mutex_unlock(&lock);

    int best_rank = 0;
    for (unsigned i = 0; i < list->count; i++) {
        cl_int error;
        int rank = describe(survey->ids[i], &list->devices[i], &error);
        note_error(survey, error);
        if (rank > best_rank) {
            best_rank = rank;
            list->best = i;
        }
    }
}
