/* The stand-in's memory, and the copies. Like the work on a stream, a copy looks at its memory only
 * when it runs, so memory that was freed or reused too early shows. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "conformance/standin/driver.h"

/* A device pointer is the real address plus this, which no process can read. */
#define DEVICE_BIT ((CUdeviceptr)1 << 55)

enum {
    ALIGNMENT = 256
};

/* Between two guard pages, and as near to the second as alignment allows. The bytes that are left
 * on either side must still be garbage when it is freed. */
struct allocation {
    struct allocation *next;
    CUcontext context;
    char *mapping, *bytes;
    size_t mapped, size;
};

static struct allocation *device_allocations, *pinned_allocations;

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static char *allocate(struct allocation **list, CUcontext context, size_t size)
{
    size_t page = page_size(), usable = round_up(size, page);
    char *mapping = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED);
    REQUIRE(mprotect(mapping + page, usable, PROT_READ | PROT_WRITE) == 0);
    memset(mapping + page, GARBAGE, usable);
    struct allocation *allocation = standin_new(sizeof *allocation);
    *allocation = (struct allocation){.next = *list,
                                      .context = context,
                                      .mapping = mapping,
                                      .bytes = mapping + page + usable - round_up(size, ALIGNMENT),
                                      .mapped = usable + 2 * page,
                                      .size = size};
    *list = allocation;
    return allocation->bytes;
}

static bool is_garbage(const char *from, const char *to)
{
    while (from < to && (unsigned char)*from == GARBAGE)
        from++;
    return from == to;
}

static struct allocation *take(struct allocation **list, CUcontext context, uintptr_t address)
{
    while (*list && (uintptr_t)(*list)->bytes != address)
        list = &(*list)->next;
    struct allocation *allocation = *list;
    REQUIRE(allocation && allocation->context == context);
    *list = allocation->next;
    return allocation;
}

/* Gives the size. */
static size_t release(struct allocation **list, CUcontext context, uintptr_t address)
{
    struct allocation *allocation = take(list, context, address);
    REQUIRE(allocation->mapping);
    size_t size = allocation->size, page = page_size();
    if (!is_garbage(allocation->mapping + page, allocation->bytes) ||
        !is_garbage(allocation->bytes + size, allocation->mapping + allocation->mapped - page))
        standin_abort("something wrote outside an allocation of %zu bytes", size);
    munmap(allocation->mapping, allocation->mapped);
    free(allocation);
    return size;
}

static struct allocation *find(struct allocation *list, uintptr_t address, size_t size)
{
    for (; list; list = list->next) {
        uintptr_t offset = address - (uintptr_t)list->bytes;
        if (offset <= list->size && size <= list->size - offset)
            break;
    }
    return list;
}

char *standin_resolve(CUcontext context, CUdeviceptr pointer, size_t size)
{
    struct allocation *allocation = find(device_allocations, pointer - DEVICE_BIT, size);
    if (!allocation || allocation->context != context)
        standin_abort("the %zu bytes at %#llx are not in an allocation of this device", size,
                      pointer);
    return allocation->bytes + (pointer - DEVICE_BIT - (uintptr_t)allocation->bytes);
}

static size_t total_bytes(void)
{
    long host_megabytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20;
    return (size_t)standin_setting("STANDIN_MEMORY_MB", host_megabytes / 2) << 20;
}

static size_t free_bytes(CUcontext context)
{
    size_t total = total_bytes();
    return total > context->allocated_bytes ? total - context->allocated_bytes : 0;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice)
{
    *bytes = total_bytes();
    return CUDA_SUCCESS;
}

CUresult cuMemGetInfo(size_t *free, size_t *total)
{
    *free = free_bytes(standin_enter());
    *total = total_bytes();
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize)
{
    CUcontext context = standin_enter();
    REQUIRE(bytesize > 0);
    standin_counters.allocation_calls++;
    if (bytesize > free_bytes(context) || standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    *dptr = (uintptr_t)allocate(&device_allocations, context, bytesize) + DEVICE_BIT;
    context->allocated_bytes += bytesize;
    standin_counters.allocations++;
    standin_counters.allocated_bytes += bytesize;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuMemFree(CUdeviceptr dptr)
{
    CUcontext context = standin_enter();
    size_t size = release(&device_allocations, context, dptr - DEVICE_BIT);
    context->allocated_bytes -= size;
    standin_counters.allocations--;
    standin_counters.allocated_bytes -= size;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuMemHostAlloc(void **pp, size_t bytesize, unsigned Flags)
{
    CUcontext context = standin_enter();
    REQUIRE(bytesize > 0 && Flags == 0);
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    *pp = allocate(&pinned_allocations, context, bytesize);
    standin_counters.allocation_calls++;
    standin_counters.pinned_bytes += bytesize;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuMemFreeHost(void *p)
{
    CUcontext context = standin_enter();
    standin_counters.pinned_bytes -= release(&pinned_allocations, context, (uintptr_t)p);
    return standin_leave(CUDA_SUCCESS);
}

/* Whole pages, none of them pinned already. They have no mapping of the stand-in's. */
CUresult cuMemHostRegister(void *p, size_t bytesize, unsigned Flags)
{
    CUcontext context = standin_enter();
    char *bytes = p;
    REQUIRE(bytesize > 0 && Flags == 0 && ((uintptr_t)p | bytesize) % page_size() == 0);
    for (const struct allocation *other = pinned_allocations; other; other = other->next)
        REQUIRE(bytes >= other->bytes + other->size || other->bytes >= bytes + bytesize);
    if (standin_setting("STANDIN_FAIL_PIN", 0) || standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    struct allocation *pages = standin_new(sizeof *pages);
    *pages = (struct allocation){
        .next = pinned_allocations, .context = context, .bytes = bytes, .size = bytesize};
    pinned_allocations = pages;
    standin_counters.pinned_bytes += bytesize;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuMemHostUnregister(void *p)
{
    struct allocation *pages = take(&pinned_allocations, standin_enter(), (uintptr_t)p);
    REQUIRE(!pages->mapping);
    standin_counters.pinned_bytes -= pages->size;
    free(pages);
    return standin_leave(CUDA_SUCCESS);
}

/* Other memory than a device's gets the null values that the driver gives to an unknown address. */
CUresult cuPointerGetAttributes(unsigned numAttributes, CUpointer_attribute *attributes,
                                void **data, CUdeviceptr ptr)
{
    standin_enter();
    const struct allocation *found = find(device_allocations, ptr - DEVICE_BIT, 1);
    for (unsigned i = 0; i < numAttributes; i++) {
        switch (attributes[i]) {
        case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
            *(unsigned *)data[i] = found ? CU_MEMORYTYPE_DEVICE : 0;
            break;
        case CU_POINTER_ATTRIBUTE_IS_MANAGED:
            *(unsigned *)data[i] = 0;
            break;
        case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
            *(int *)data[i] = found ? found->context->ordinal : CU_DEVICE_INVALID;
            break;
        case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
            *(CUdeviceptr *)data[i] = found ? ptr : 0;
            break;
        case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
            *(CUdeviceptr *)data[i] = found ? (uintptr_t)found->bytes + DEVICE_BIT : 0;
            break;
        case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
            *(size_t *)data[i] = found ? found->size : 0;
            break;
        default:
            standin_abort("pointer attribute %d is not modelled", (int)attributes[i]);
        }
    }
    return standin_leave(CUDA_SUCCESS);
}

struct copy {
    struct standin_work work;
    CUDA_MEMCPY2D rows;
};

static size_t span(const CUDA_MEMCPY2D *rows, size_t pitch)
{
    return (rows->Height - 1) * pitch + rows->WidthInBytes;
}

static void run_copy(struct standin_work *work)
{
    const CUDA_MEMCPY2D *rows = &((struct copy *)work)->rows;
    const char *from = rows->srcHost;
    char *to = rows->dstHost;
    if (rows->srcMemoryType == CU_MEMORYTYPE_DEVICE)
        from = standin_resolve(work->context, rows->srcDevice, span(rows, rows->srcPitch));
    if (rows->dstMemoryType == CU_MEMORYTYPE_DEVICE)
        to = standin_resolve(work->context, rows->dstDevice, span(rows, rows->dstPitch));
    for (size_t y = 0; y < rows->Height; y++)
        memcpy(to + y * rows->dstPitch, from + y * rows->srcPitch, rows->WidthInBytes);
}

static bool is_pageable(const void *host, size_t size)
{
    bool pinned = find(pinned_allocations, (uintptr_t)host, 1) != nullptr;
    REQUIRE(host && (!pinned || find(pinned_allocations, (uintptr_t)host, size)));
    return !pinned;
}

/* As with the driver, a copy of pageable memory has been made on return. */
static CUresult enqueue_copy(const CUDA_MEMCPY2D *rows, CUstream stream)
{
    CUcontext context = standin_enter();
    size_t size = rows->WidthInBytes * rows->Height;
    REQUIRE(size > 0);
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_LAUNCH_FAILED);
    bool wait = false;
    if (rows->srcMemoryType == CU_MEMORYTYPE_HOST) {
        wait |= is_pageable(rows->srcHost, span(rows, rows->srcPitch));
        standin_counters.uploads++;
        standin_counters.uploaded_bytes += size;
    }
    if (rows->dstMemoryType == CU_MEMORYTYPE_HOST) {
        wait |= is_pageable(rows->dstHost, span(rows, rows->dstPitch));
        standin_counters.downloads++;
        standin_counters.downloaded_bytes += size;
    }
    standin_counters.strided_copies += rows->Height > 1;
    struct copy *copy = standin_new(sizeof *copy);
    *copy = (struct copy){{.run = run_copy}, *rows};
    standin_enqueue(context, stream, &copy->work);
    if (wait)
        standin_drain(context, stream);
    return standin_leave(CUDA_SUCCESS);
}

/* Each side is a host pointer, or NULL and a device pointer. */
static CUresult copy_span(void *to_host, CUdeviceptr to, const void *from_host, CUdeviceptr from,
                          size_t size, CUstream stream)
{
    CUDA_MEMCPY2D row = {.srcMemoryType = from_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
                         .srcHost = from_host,
                         .srcDevice = from,
                         .dstMemoryType = to_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
                         .dstHost = to_host,
                         .dstDevice = to,
                         .WidthInBytes = size,
                         .Height = 1};
    return enqueue_copy(&row, stream);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream)
{
    return copy_span(nullptr, dstDevice, srcHost, 0, ByteCount, hStream);
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount, CUstream hStream)
{
    return copy_span(dstHost, 0, nullptr, srcDevice, ByteCount, hStream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream)
{
    return copy_span(nullptr, dstDevice, nullptr, srcDevice, ByteCount, hStream);
}

static bool is_modelled(CUmemorytype type)
{
    return type == CU_MEMORYTYPE_HOST || type == CU_MEMORYTYPE_DEVICE;
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *pCopy, CUstream hStream)
{
    REQUIRE(is_modelled(pCopy->srcMemoryType) && is_modelled(pCopy->dstMemoryType));
    REQUIRE(!pCopy->srcXInBytes && !pCopy->srcY && !pCopy->dstXInBytes && !pCopy->dstY);
    REQUIRE(pCopy->srcPitch >= pCopy->WidthInBytes && pCopy->srcPitch <= INT32_MAX);
    REQUIRE(pCopy->dstPitch >= pCopy->WidthInBytes && pCopy->dstPitch <= INT32_MAX);
    return enqueue_copy(pCopy, hStream);
}

struct fill {
    struct standin_work work;
    CUdeviceptr pointer;
    uint32_t value;
    size_t count;
};

static void run_fill(struct standin_work *work)
{
    const struct fill *fill = (struct fill *)work;
    char *bytes = standin_resolve(work->context, fill->pointer, fill->count * sizeof fill->value);
    for (size_t i = 0; i < fill->count; i++)
        memcpy(bytes + i * sizeof fill->value, &fill->value, sizeof fill->value);
}

CUresult cuMemsetD32Async(CUdeviceptr dstDevice, unsigned ui, size_t N, CUstream hStream)
{
    CUcontext context = standin_enter();
    REQUIRE(dstDevice % 4 == 0);
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_LAUNCH_FAILED);
    struct fill *fill = standin_new(sizeof *fill);
    *fill = (struct fill){{.run = run_fill}, dstDevice, ui, N};
    standin_enqueue(context, hStream, &fill->work);
    return standin_leave(CUDA_SUCCESS);
}
