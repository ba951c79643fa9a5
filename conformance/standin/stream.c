/* The stand-in's streams and events. Work runs as late as CUDA allows: when something waits for it.
 */
#include "conformance/standin/driver.h"

struct CUstream_st {
    CUstream next;
    CUcontext context;
    struct standin_work *first, *last;
};

struct CUevent_st {
    CUcontext context;
    CUstream stream;
    unsigned long long ticket; /* of the last work that it follows */
};

static CUstream streams;
static unsigned long long last_ticket;

static CUstream create(CUcontext context)
{
    CUstream stream = standin_new(sizeof *stream);
    *stream = (struct CUstream_st){.next = streams, .context = context};
    streams = stream;
    return stream;
}

static CUstream *link_of(CUstream stream)
{
    CUstream *link = &streams;
    while (*link && *link != stream)
        link = &(*link)->next;
    if (!*link)
        standin_abort("%p is not a live stream", (void *)stream);
    return link;
}

/* The default stream lasts for as long as the process. */
static CUstream resolve(CUcontext context, CUstream stream)
{
    if (stream)
        return *link_of(stream);
    if (!context->default_stream)
        context->default_stream = create(context);
    return context->default_stream;
}

static void run_until(CUstream stream, unsigned long long ticket)
{
    while (stream->first && stream->first->ticket <= ticket) {
        struct standin_work *work = stream->first;
        stream->first = work->next;
        work->run(work);
        free(work);
        standin_counters.queued--;
    }
}

void standin_enqueue(CUcontext context, CUstream stream, struct standin_work *work)
{
    stream = resolve(context, stream);
    REQUIRE(stream->context == context);
    work->context = context;
    work->ticket = ++last_ticket;
    *(stream->first ? &stream->last->next : &stream->first) = work;
    stream->last = work;
    standin_counters.queued++;
}

void standin_drain(CUcontext context, CUstream stream)
{
    run_until(resolve(context, stream), last_ticket);
}

void standin_drain_context(CUcontext context)
{
    for (CUstream stream = streams; stream; stream = stream->next)
        if (stream->context == context)
            run_until(stream, last_ticket);
}

CUresult cuCtxSynchronize(void)
{
    standin_drain_context(standin_enter());
    standin_counters.waits++;
    return standin_leave(standin_fails(__func__) ? CUDA_ERROR_LAUNCH_FAILED : CUDA_SUCCESS);
}

/* A blocking stream's ordering with the default stream is not modelled. */
CUresult cuStreamCreate(CUstream *phStream, unsigned Flags)
{
    REQUIRE(Flags == CU_STREAM_NON_BLOCKING);
    CUcontext context = standin_enter();
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    *phStream = create(context);
    standin_counters.streams++;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuStreamDestroy(CUstream hStream)
{
    standin_drain(standin_enter(), hStream);
    CUstream *link = link_of(hStream), stream = *link;
    *link = stream->next;
    free(stream);
    standin_counters.streams--;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx)
{
    *pctx = resolve(standin_enter(), hStream)->context;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuStreamSynchronize(CUstream hStream)
{
    standin_drain(standin_enter(), hStream);
    standin_counters.waits++;
    return standin_leave(standin_fails(__func__) ? CUDA_ERROR_LAUNCH_FAILED : CUDA_SUCCESS);
}

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags)
{
    REQUIRE(Flags == CU_EVENT_DEFAULT || Flags == CU_EVENT_DISABLE_TIMING);
    CUcontext context = standin_enter();
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    *phEvent = standin_new(sizeof **phEvent);
    (*phEvent)->context = context;
    standin_counters.events++;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuEventDestroy(CUevent hEvent)
{
    standin_enter();
    REQUIRE(hEvent);
    free(hEvent);
    standin_counters.events--;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream)
{
    CUcontext context = standin_enter();
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_LAUNCH_FAILED);
    hEvent->stream = resolve(context, hStream);
    REQUIRE(hEvent->context == hEvent->stream->context);
    hEvent->ticket = last_ticket;
    return standin_leave(CUDA_SUCCESS);
}

/* The stream may be gone. A new one at its address has only later tickets. */
CUresult cuEventSynchronize(CUevent hEvent)
{
    standin_enter();
    for (CUstream stream = streams; stream; stream = stream->next)
        if (stream == hEvent->stream)
            run_until(stream, hEvent->ticket);
    standin_counters.waits++;
    return standin_leave(standin_fails(__func__) ? CUDA_ERROR_LAUNCH_FAILED : CUDA_SUCCESS);
}
