/* One pass of a large dilation, with a thread for each sample of ROWS rows. A tap beyond the image
 * moves to its edge, where the window so far holds all that the tap's would. */
#include "nodes/rank/order.shared.h"

KERNEL(THREADS, 1)
widen(VIEW_PARAMS(from), VIEW_PARAMS(to), int width, int height, int down, int spacing, int extent,
      int fill0, int fill1, int fill2, int fill3)
{
    const int type = sample_type(TYPE), channels = pixel_channels(TYPE);
    int index = group_y() * THREADS + thread_x(), x = index / channels, top = group_x() * ROWS;
    if (x >= width)
        return;
    int last = (down ? height : width) - 1;
    int64_t pitch = down ? from_pitch : pixel_size(TYPE);
    vnative keys[ROWS];
    UNROLL
    for (int row = 0; row < ROWS; row++) {
        int y = min_i32(top + row, height - 1), place = down ? y : x;
        GLOBAL const uint8_t *own = from + from_offset + y * from_pitch + index * sample_size(type);
        keys[row] = lowest_key(type);
        if (HAS_CONSTANT && (place < extent || place + extent > last)) {
            int channel = index % channels, word = word_of_channel(TYPE, channel);
            int fill = word == 0 ? fill0 : word == 1 ? fill1 : word == 2 ? fill2 : fill3;
            keys[row] = to_key(channel_in_word(fill, TYPE, channel), type, REVERSED);
        }
        int least = -min_i32(extent, place), most = min_i32(extent, last - place);
        UNROLL
        for (int tap = -REACH; tap <= REACH; tap++) {
            int32_t sample = load_pixel(own + clamp_i32(tap * spacing, least, most) * pitch, type);
            keys[row] = higher(keys[row], to_key(sample, type, REVERSED), type);
        }
    }
    UNROLL
    for (int row = 0; row < ROWS; row++)
        if (top + row < height)
            store_pixel(to + to_offset + (top + row) * to_pitch + index * sample_size(type), type,
                        from_key(keys[row], type, REVERSED));
}
