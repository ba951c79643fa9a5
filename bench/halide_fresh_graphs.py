"""The fresh graphs in Halide."""

from __future__ import annotations

import cv2
import halide as hl
from halide_graphs import Source, extreme3x3, f32, i32, mask, narrow, u8, u16
from halide_peer import MARGIN_X, Algorithm, stage, x, y

# For each row. Each has 16 bits, which is enough for rows of 257 times as many pixels.
PARTIAL_SUMS = 64


def middle(a: hl.Expr, b: hl.Expr, c: hl.Expr) -> hl.Expr:
    return hl.max(hl.min(a, b), hl.min(hl.max(a, b), c))


def median3x3(image: Source) -> tuple[hl.Func, hl.Func]:
    column = [image[x, y + d] for d in (-1, 0, 1)]
    down = stage((hl.min(*column), middle(*column), hl.max(*column)))
    lows, middles, highs = ([down[x + d, y][rank] for d in (-1, 0, 1)] for rank in range(3))
    return down, stage(middle(hl.max(*lows), middle(*middles), hl.min(*highs)))


def green_screen(image: hl.ImageParam) -> Algorithm:
    red, green, blue = (image[3 * x + channel, y] for channel in range(3))
    is_green = stage(mask(hl.max(green, red, blue) - hl.max(red, blue) > 2))
    down, output = median3x3(is_green)
    return Algorithm(output, [[is_green, down], [is_green]])


def depth_view(image: hl.ImageParam) -> Algorithm:
    first, clean = median3x3(image)
    second, grown = extreme3x3(hl.max, clean)
    third, closed = extreme3x3(hl.min, grown)
    output = stage(narrow(i32(f32(closed[x, y]) * hl.f32(0.005) + hl.f32(0.5))))
    choices = [[first, clean, second, grown, third], [clean, grown], [first, clean, grown]]
    return Algorithm(output, choices)


def blobs(image: hl.ImageParam) -> Algorithm:
    weights = [hl.f32(float(weight)) for weight in cv2.getGaussianKernel(7, 1.4).ravel()[3:]]

    def blur(source: Source, dx: int, dy: int) -> hl.Func:
        total = weights[0] * source[x, y]
        for d in (1, 2, 3):
            total += weights[d] * (source[x - d * dx, y - d * dy] + source[x + d * dx, y + d * dy])
        return stage(total)

    down = blur(image, 0, 1)
    smooth = blur(down, 1, 0)
    outer = stage(smooth[x, y - 1] + smooth[x, y + 1])
    sides = outer[x, y] + smooth[x - 1, y] + smooth[x + 1, y]
    response = outer[x - 1, y] + outer[x + 1, y] + 4 * sides - 20 * smooth[x, y]
    output = stage(narrow(i32(response * 200 + hl.f32(128.5))))
    return Algorithm(output, [[down, smooth], [down, smooth, outer]])


def network_input(image: hl.ImageParam) -> Algorithm:
    red, green, blue = (u16(image[3 * x + channel, y]) for channel in range(3))
    # An eighth of the sum in thousandths fits 16 bits.
    eighth = 37 * red + 73 * green + 14 * blue + ((3 * (red + green) + 2 * blue + 500) >> 3)
    grey = stage(u8(eighth // 125))
    words = stage(hl.concat_bits([grey[2 * x, y], grey[2 * x + 1, y]]))
    pairs = stage((words[x, y] & 255) + (words[x, y] >> 8))
    small = stage((pairs[x, 2 * y] + pairs[x, 2 * y + 1] + 2) >> 2)
    return Algorithm(stage(f32(small[x, y]) * hl.f32(1 / 128) - 1), [[grey], [grey, small]])


def sharpness(image: hl.ImageParam) -> Algorithm:
    """It is spared the sum of its partial sums."""
    width = image.width() - 2 * MARGIN_X
    down = stage(u16(image[x, y - 1]) + u16(image[x, y]) + u16(image[x, y + 1]))
    smooth = (down[x - 1, y] + down[x, y] + down[x + 1, y]) // 9
    detail = stage(hl.select(x < width, hl.likely(hl.absd(u16(image[x, y]), smooth)), u16(0)))
    step = hl.RDom([(0, (width + PARTIAL_SUMS - 1) // PARTIAL_SUMS)])
    output = stage(hl.sum(detail[step.x * PARTIAL_SUMS + x, y]))
    return Algorithm(output, [[down, detail], [detail]])
