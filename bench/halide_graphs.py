"""The graphs in Halide, node for node, in the narrowest types that hold their values."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import halide as hl
from halide_peer import Algorithm, stage, x, y

Source: TypeAlias = hl.Func | hl.ImageParam


def u8(value: hl.Expr) -> hl.Expr:
    return hl.cast(hl.UInt(8), value)


def u16(value: hl.Expr) -> hl.Expr:
    return hl.cast(hl.UInt(16), value)


def i16(value: hl.Expr) -> hl.Expr:
    return hl.cast(hl.Int(16), value)


def i32(value: hl.Expr) -> hl.Expr:
    return hl.cast(hl.Int(32), value)


def f32(value: hl.Expr) -> hl.Expr:
    return hl.cast(hl.Float(32), value)


def narrow(value: hl.Expr) -> hl.Expr:
    return hl.saturating_cast(hl.UInt(8), value)


def mask(condition: hl.Expr) -> hl.Expr:
    return hl.select(condition, u8(255), u8(0))


def taps3(at: Callable[[int], hl.Expr]) -> hl.Expr:
    return at(-1) + at(1) + 2 * at(0)


def taps5(at: Callable[[int], hl.Expr]) -> hl.Expr:
    return at(-2) + at(2) + 4 * (at(-1) + at(1)) + 6 * at(0)


def gaussian3x3(image: Source) -> tuple[hl.Func, hl.Func]:
    """Like the other separable filters, it gives its first pass too. Both keep 16 bits."""
    down = stage(taps3(lambda d: i16(image[x, y + d])))
    return down, stage(taps3(lambda d: down[x + d, y]) >> 4)


def half_scale(image: Source) -> tuple[hl.Func, hl.Func]:
    """Even and odd columns are the halves of a word, so that no load has a stride."""
    words = stage(hl.concat_bits([image[2 * x, y], image[2 * x + 1, y]]))
    even = taps5(lambda d: words[x, 2 * y + d] & 255)
    down = stage((even, taps5(lambda d: words[x, 2 * y + d] >> 8)))
    return down, stage(u8((taps5(lambda d: down[x + d // 2, y][d % 2]) + 128) >> 8))


def extreme3x3(pick: Callable[..., hl.Expr], image: Source) -> tuple[hl.Func, hl.Func]:
    down = stage(pick(image[x, y - 1], image[x, y], image[x, y + 1]))
    return down, stage(pick(down[x - 1, y], down[x, y], down[x + 1, y]))


def sobel3x3(image: Source) -> tuple[hl.Func, hl.Expr, hl.Expr]:
    above, below = i16(image[x, y - 1]), i16(image[x, y + 1])
    down = stage((above + below + 2 * i16(image[x, y]), below - above))
    return down, down[x + 1, y][0] - down[x - 1, y][0], taps3(lambda d: down[x + d, y][1])


def edges(image: hl.ImageParam) -> Algorithm:
    blurred, smooth = gaussian3x3(image)
    down, gx, gy = sobel3x3(smooth)
    length = i32(hl.sqrt(f32(i32(gx) * i32(gx) + i32(gy) * i32(gy))) + hl.f32(0.5))
    strength = narrow(hl.saturating_cast(hl.Int(16), length))
    choices = [[blurred, smooth, down], [blurred, smooth], [smooth]]
    return Algorithm(stage(mask(strength > 64)), choices)


def harris_score(image: hl.ImageParam) -> Algorithm:
    _, gx, gy = sobel3x3(image)
    gradient = stage((f32(gx), f32(gy)))
    dx, dy = gradient[x, y][0], gradient[x, y][1]
    products = stage((dx * dx, dy * dy, dx * dy))
    down = stage(
        tuple(products[x, y - 1][i] + products[x, y][i] + products[x, y + 1][i] for i in range(3))
    )
    xx, yy, xy = (down[x - 1, y][i] + down[x, y][i] + down[x + 1, y][i] for i in range(3))
    score = (xx * yy - xy * xy - hl.f32(0.04) * (xx + yy) * (xx + yy)) * hl.f32((255 * 12) ** -4)
    output = stage(hl.select(score > -1, score, hl.f32(0)))
    return Algorithm(output, [[gradient, down], [products, down], [gradient]])


def unsharp(image: hl.ImageParam) -> Algorithm:
    down, smooth = gaussian3x3(image)
    triple = 3 * (i16(image[x, y]) - smooth[x, y])
    boost = (triple - (triple >> 15)) >> 1
    output = stage(narrow(i16(image[x, y]) + boost))
    return Algorithm(output, [[down], []])


def foreground(image: hl.ImageParam, background: hl.ImageParam) -> Algorithm:
    changed = stage(mask(hl.absd(image[x, y], background[x, y]) > 25))
    first, cores = extreme3x3(hl.min, changed)
    second, opened = extreme3x3(hl.max, cores)
    third, output = extreme3x3(hl.max, opened)
    whole = [changed, cores, opened]
    return Algorithm(output, [[*whole, first, second, third], whole, [first, second, third]])


def preview(luma: hl.ImageParam) -> Algorithm:
    first, half = half_scale(luma)
    second, quarter = half_scale(half)
    third, smooth = gaussian3x3(quarter)
    halvings = [first, half, second, quarter]
    return Algorithm(stage(narrow(smooth[x, y])), [[*halvings, third], halvings])
