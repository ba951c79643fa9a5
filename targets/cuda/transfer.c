/* Copies through a queue's pinned staging, piece by piece, so that the host's memcpy of one piece
 * overlaps the DMA of another. A small upload is one driver call, and a small download two.
 * An image whose own memory is pinned needs no staging. */
#include <string.h>

#include "targets/cuda/internal.h"

enum {
    /* Large beside the cost of a driver call, yet the piece that nothing overlaps stays short. */
    PIECE_BYTES = VXL_CU_HALF_BYTES / 2,
    STAGING_ALIGNMENT = 256,
    /* Moving this much padding with each row is taken to be cheaper than a strided DMA. */
    MAX_PADDING = 512,
};

/* Whole rows, or a part of one row that is longer than PIECE_BYTES. */
struct piece {
    size_t x, y, width, rows;
    size_t pitch; /* in the staging */
};

static struct piece piece_at(const struct vxl_transfer *t, bool upload, size_t x, size_t y)
{
    bool linear = (t->spare || !upload) && t->pitch - t->row_bytes <= MAX_PADDING;
    size_t pitch = linear ? t->pitch : t->row_bytes;
    size_t rows = pitch > PIECE_BYTES ? 1 : PIECE_BYTES / pitch;
    return (struct piece){x, y, VXL_MIN(t->row_bytes - x, PIECE_BYTES), VXL_MIN(rows, t->rows - y),
                          pitch};
}

/* Past the end, a piece has no rows. */
static struct piece next_piece(const struct vxl_transfer *t, bool upload, struct piece piece)
{
    return piece.x + piece.width < t->row_bytes
               ? piece_at(t, upload, piece.x + piece.width, piece.y)
               : piece_at(t, upload, 0, piece.y + piece.rows);
}

static size_t staged_bytes(struct piece piece)
{
    return (piece.rows - 1) * piece.pitch + piece.width;
}

static void copy_on_host(const struct vxl_transfer *t, bool upload, struct piece piece,
                         char *staged)
{
    char *host = (char *)t->host + (ptrdiff_t)piece.y * t->host_pitch + piece.x;
    if (piece.width == piece.pitch && t->host_pitch == (ptrdiff_t)piece.pitch) {
        piece.width *= piece.rows;
        piece.rows = 1;
    }
    for (size_t y = 0; y < piece.rows; y++) {
        char *row = host + (ptrdiff_t)y * t->host_pitch, *staged_row = staged + y * piece.pitch;
        memcpy(upload ? staged_row : row, upload ? row : staged_row, piece.width);
    }
}

static CUresult start_dma(CUstream stream, const struct vxl_transfer *t, bool upload,
                          struct piece piece, char *staged)
{
    CUdeviceptr device = (CUdeviceptr)t->memory + t->offset + piece.y * t->pitch + piece.x;
    if (piece.rows == 1 || piece.pitch == t->pitch)
        return upload ? vxl_cu.cuMemcpyHtoDAsync(device, staged, staged_bytes(piece), stream)
                      : vxl_cu.cuMemcpyDtoHAsync(staged, device, staged_bytes(piece), stream);
    CUDA_MEMCPY2D copy = {.srcMemoryType = upload ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
                          .dstMemoryType = upload ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST,
                          .WidthInBytes = piece.width,
                          .Height = piece.rows};
    if (upload) {
        copy.srcHost = staged;
        copy.srcPitch = piece.pitch;
        copy.dstDevice = device;
        copy.dstPitch = t->pitch;
    } else {
        copy.srcDevice = device;
        copy.srcPitch = t->pitch;
        copy.dstHost = staged;
        copy.dstPitch = piece.pitch;
    }
    return vxl_cu.cuMemcpy2DAsync(&copy, stream);
}

static char *staging_half(const struct vxl_cu_queue *queue, unsigned half)
{
    return queue->staging + half * VXL_CU_HALF_BYTES;
}

static CUresult switch_halves(struct vxl_cu_queue *queue)
{
    CUresult result = vxl_cu.cuEventRecord(queue->done[queue->half], queue->stream);
    if (!result)
        result = vxl_cu.cuEventSynchronize(queue->done[!queue->half]);
    if (!result) {
        queue->half = !queue->half;
        queue->filled = 0;
    }
    return result;
}

static CUresult upload_pieces(struct vxl_cu_queue *queue, const struct vxl_transfer *t)
{
    CUresult result = CUDA_SUCCESS;
    for (struct piece piece = piece_at(t, true, 0, 0); piece.rows && !result;
         piece = next_piece(t, true, piece)) {
        size_t size = vxl_round_up(staged_bytes(piece), STAGING_ALIGNMENT);
        if (queue->filled + size > VXL_CU_HALF_BYTES)
            result = switch_halves(queue);
        if (result)
            break;
        char *staged = staging_half(queue, queue->half) + queue->filled;
        queue->filled += size;
        copy_on_host(t, true, piece, staged);
        result = start_dma(queue->stream, t, true, piece, staged);
    }
    return result;
}

/* The stream's order keeps these copies off staging that an earlier upload still needs. */
static CUresult download_pieces(struct vxl_cu_queue *queue, const struct vxl_transfer *t)
{
    CUstream stream = queue->stream;
    struct piece piece = piece_at(t, false, 0, 0);
    CUresult result = start_dma(stream, t, false, piece, staging_half(queue, 0));
    for (unsigned half = 0; piece.rows && !result; half = !half) {
        struct piece next = next_piece(t, false, piece);
        if (next.rows) {
            result = vxl_cu.cuEventRecord(queue->done[half], stream);
            if (!result)
                result = start_dma(stream, t, false, next, staging_half(queue, !half));
            if (!result)
                result = vxl_cu.cuEventSynchronize(queue->done[half]);
        } else {
            result = vxl_cu.cuStreamSynchronize(stream);
        }
        if (!result)
            copy_on_host(t, false, piece, staging_half(queue, half));
        piece = next;
    }
    if (result)
        vxl_cu.cuStreamSynchronize(stream);
    queue->half = 0;
    queue->filled = 0;
    return result;
}

bool vxl_cu_pin(struct vxl_device *device, void *pages, size_t size)
{
    return !vxl_cu_enter(device) && !vxl_cu_leave(vxl_cu.cuMemHostRegister(pages, size, 0));
}

void vxl_cu_unpin(struct vxl_device *device, void *pages)
{
    if (!vxl_cu_enter(device))
        vxl_cu_leave(vxl_cu.cuMemHostUnregister(pages));
}

static CUresult copy_pinned(CUstream stream, const struct vxl_transfer *t, bool upload)
{
    const struct piece all = {.width = t->row_bytes, .rows = t->rows, .pitch = t->pitch};
    CUresult result = start_dma(stream, t, upload, all, t->host);
    return result || upload ? result : vxl_cu.cuStreamSynchronize(stream);
}

static CUresult copy(struct vxl_queue *base, bool upload, const struct vxl_transfer *transfer)
{
    struct vxl_cu_queue *queue = (struct vxl_cu_queue *)base;
    if (!transfer->rows || !transfer->row_bytes)
        return CUDA_SUCCESS;
    CUresult result = vxl_cu_enter(base->device);
    if (result)
        return result;
    if (transfer->pinned)
        return vxl_cu_leave(copy_pinned(queue->stream, transfer, upload));
    return vxl_cu_leave(upload ? upload_pieces(queue, transfer) : download_pieces(queue, transfer));
}

vx_status vxl_cu_upload(struct vxl_queue *queue, const struct vxl_transfer *transfer)
{
    return vxl_cu_check(copy(queue, true, transfer), "copy to the device");
}

vx_status vxl_cu_download(struct vxl_queue *queue, const struct vxl_transfer *transfer)
{
    return vxl_cu_check(copy(queue, false, transfer), "copy from the device");
}
