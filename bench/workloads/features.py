"""Edges, corners, blobs and lines."""

from __future__ import annotations

import ctypes
from ctypes import c_float, c_int32, c_size_t
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, NotApplicableError, Workloads, aligned, share_within, zeros
from vxlite import KEYPOINT, Array

BLOB = np.dtype([("label", "u4"), ("area", "u4"), ("box", "u4", 4), ("floats", "f4", 3)])
LINE = np.dtype([("ends", "f4", 4)])
LINE_LENGTH = 50


class HoughParams(ctypes.Structure):
    """vx_hough_lines_p_t."""

    _fields_ = (
        ("rho", c_float),
        ("theta", c_float),
        ("threshold", c_int32),
        ("line_length", c_int32),
        ("line_gap", c_int32),
        ("theta_max", c_float),
        ("theta_min", c_float),
    )


def canny(size: int, norm: str, bench: Bench, *, packed: bool = False) -> Contest:
    image = bench.picture()
    lower = {3: 50, 5: 600, 7: 8000}[size]
    formats = "VX_DF_IMAGE_S16", "VX_DF_IMAGE_U8"
    threshold = bench.create("vxCreateThresholdForImage", "VX_THRESHOLD_TYPE_RANGE", *formats)
    bounds = [np.full(8, value, np.int16).ctypes for value in (lower, 3 * lower)]
    bench.call("vxCopyThresholdRange", threshold, *bounds, "VX_WRITE_ONLY", "VX_MEMORY_TYPE_HOST")
    pixels = zeros((bench.height, (bench.width + 7) // 8) if packed else image.shape)
    output = bench.image(pixels, format="VX_DF_IMAGE_U1", width=bench.width) if packed else pixels
    ours = bench.node("vxCannyEdgeDetectorNode", image, threshold, size, f"VX_NORM_{norm}", output)
    theirs = zeros(image.shape)
    peer = partial(cv2.Canny, image, lower, 3 * lower, theirs, size, norm == "L2")

    def agreement() -> float:
        edges = 255 * np.unpackbits(pixels, 1, bench.width, "little") if packed else pixels
        return share_within(bench.inside(edges, 4), bench.inside(theirs, 4))

    # OpenCV rounds the angles between directions, and a 7x7 filter's gradients.
    return Contest(ours, peer, agreement, 0.995)


def fast(bench: Bench, *, suppress: bool) -> Contest:
    image = bench.picture()
    corners = bench.create("vxCreateArray", "VX_TYPE_KEYPOINT", c_size_t(image.size // 2))
    threshold = bench.scalar(np.float32(20))
    bench.usually("undefined")
    ours = bench.node("vxFastCornersNode", image, threshold, suppress, corners, None)
    peer = partial(cv2.FastFeatureDetector.create(20, suppress).detect, image)

    def agreement() -> float:
        found, theirs = zeros(image.shape, bool), zeros(image.shape, bool)
        points = bench.items(corners)
        found[points["y"], points["x"]] = True
        x, y = np.reshape(cv2.KeyPoint.convert(peer()), (-1, 2)).astype(int).T
        theirs[y, x] = True
        found, theirs = bench.inside(found, 4), bench.inside(theirs, 4)
        # Of two equal neighbours, OpenCV suppresses both.
        return float(np.all(found >= theirs if suppress else found == theirs))

    return Contest(ours, peer, agreement)


def suppression(dtype: type[np.generic], size: int, bench: Bench) -> Contest:
    image = bench.picture(dtype)
    pixels, most, theirs = (zeros(image.shape, dtype) for _ in range(3))
    is_peak, window = zeros(image.shape), np.ones((size, size), np.uint8)
    ours = bench.node("vxNonMaxSuppressionNode", image, None, size, pixels)

    def peer() -> None:
        cv2.dilate(image, window, most, borderType=bench.border.opencv, borderValue=(0,))
        cv2.compare(image, most, cv2.CMP_EQ, is_peak)
        cv2.copyTo(image, is_peak, theirs)

    def agreement() -> float:
        # OpenCV's calls keep all of a plateau.
        kept = bench.inside(pixels, size // 2) > np.iinfo(pixels.dtype).min
        return float(np.all(bench.inside(is_peak, size // 2)[kept]))

    return Contest(ours, peer, agreement)


def components(connectivity: int, bench: Bench) -> Contest:
    mask = aligned(cv2.threshold(bench.picture(), 127, 255, cv2.THRESH_BINARY)[1])
    labels, theirs = zeros(mask.shape, np.int32), zeros(mask.shape, np.int32)
    blobs = bench.create("vxCreateArray", "VXL_TYPE_BLOB", c_size_t(mask.size // 2))
    node = "vxlConnectedComponentsNode"
    ours = bench.node(node, mask, None, connectivity, 1, labels, blobs, None)
    peer = partial(cv2.connectedComponentsWithStats, mask, theirs, connectivity=connectivity)

    def agreement() -> float:
        found = bench.items(blobs, BLOB)
        ours, others, is_set = (each[::7] for each in (labels, theirs, mask != 0))
        expected = peer()[2][others[is_set]]
        measured = np.column_stack([found["box"], found["area"]])[ours[is_set] - 1]
        return float(np.array_equal(measured, expected) and not ours[~is_set].any())

    return Contest(ours, peer, agreement)


def hough(bench: Bench) -> Contest:
    if min(bench.width, bench.height) < 4 * LINE_LENGTH:
        raise NotApplicableError
    # Smoothed, so that noise too has about as many edges as a photograph.
    edges = aligned(cv2.Canny(cv2.GaussianBlur(bench.picture(), (5, 5), 0), 80, 200))
    lines = bench.create("vxCreateArray", "VX_TYPE_LINE_2D", c_size_t(edges.size // 2))
    params = HoughParams(1, np.pi / 180, 50, LINE_LENGTH, 10, np.pi, 0)
    ours = bench.node("vxHoughLinesPNode", edges, ctypes.byref(params), lines, None)

    def peer() -> Array:
        return np.asarray(cv2.HoughLinesP(edges, 1, np.pi / 180, 50, None, LINE_LENGTH, 10))

    def agreement() -> float:
        # The points come in another order, so only the segments' total length can agree.
        lengths = [
            np.abs(ends[:, 2:] - ends[:, :2]).max(1).sum()
            for ends in (bench.items(lines, LINE)["ends"], peer().reshape(-1, 4))
        ]
        return float(min(lengths) / max(lengths))

    return Contest(ours, peer, agreement, 0.5)


def harris_score(block: int, bench: Bench) -> Contest:
    """OpenCV starts from the image, so it also makes the gradients."""
    image, border = bench.picture(), bench.border.opencv
    orders = (1, 0), (0, 1)
    gradients = [aligned(cv2.Sobel(image, cv2.CV_16S, *xy, borderType=border)) for xy in orders]
    score, theirs = zeros(image.shape, np.float32), zeros(image.shape, np.float32)
    scalars = [bench.scalar(np.float32(value)) for value in (-1, 0.04)]
    ours = bench.node("vxlHarrisScoreNode", *gradients, *scalars, 3, block, score)
    peer = partial(cv2.cornerHarris, image, block, 3, 0.04, theirs, border)
    return Contest(ours, peer, lambda: share_within(score, theirs, 1e-6))


def harris_corners(bench: Bench) -> Contest:
    image, quality = bench.picture(), 0.01
    threshold = quality * float(cv2.cornerHarris(image, 3, 3, 0.04).max())
    scalars = [bench.scalar(np.float32(value)) for value in (threshold, 5, 0.04)]
    corners = bench.create("vxCreateArray", "VX_TYPE_KEYPOINT", c_size_t(image.size // 4))
    ours = bench.node("vxHarrisCornersNode", image, *scalars, 3, 3, corners, None)

    def peer() -> Array:
        return cv2.goodFeaturesToTrack(image, 0, quality, 5, useHarrisDetector=True, k=0.04)

    def agreement() -> float:
        found = set(bench.items(corners)[["x", "y"]].tolist())
        theirs = set(map(tuple, peer().reshape(-1, 2).astype(int).tolist()))
        # The two treat the image's edge differently.
        inside = [
            (x, y)
            for x, y in found | theirs
            if 5 < x < bench.width - 6 and 5 < y < bench.height - 6
        ]
        return float(np.mean([point in found and point in theirs for point in inside]))

    # They also break ties differently.
    return Contest(ours, peer, agreement, 0.9)


def peaks(bench: Bench, count: int) -> Array:
    """The strongest local maxima of the Harris score, and 0 elsewhere."""
    score = cv2.cornerHarris(bench.picture(), 3, 3, 0.04)
    score[(score < cv2.dilate(score, np.ones((3, 3)))) | (score < 0)] = 0
    strengths = np.sort(score[score > 0])
    score[score < strengths[-count:][0]] = 0
    return aligned(score)


def corner_list(bench: Bench) -> Contest:
    """The peer only finds the candidates: it neither sorts them nor keeps them apart."""
    score = peaks(bench, bench.width * bench.height // 400)
    corners = bench.create("vxCreateArray", "VX_TYPE_KEYPOINT", c_size_t(score.size // 4))
    ours = bench.node("vxlCornerListNode", score, bench.scalar(np.float32(5)), corners, None)

    def agreement() -> float:
        found = bench.items(corners)
        strengths = score[found["y"], found["x"]]
        is_sorted = strengths[0] == score.max() and np.all(np.diff(strengths) <= 0)
        return float(is_sorted and np.array_equal(strengths, found["strength"]))

    return Contest(ours, partial(cv2.findNonZero, score), agreement)


def draw_corners(bench: Bench) -> Contest:
    image = bench.picture()
    places = np.argwhere(peaks(bench, image.size // 2000))
    points = np.zeros(len(places), KEYPOINT)
    points["y"], points["x"], points["tracking_status"] = *places.T, 1
    marks = [cv2.KeyPoint(float(x), float(y), 6) for y, x in places]
    picture, theirs = zeros((*image.shape, 3)), zeros((*image.shape, 3))
    ours = bench.node("vxlDrawCornersNode", image, bench.keypoints(points), 3, picture)
    peer = partial(cv2.drawKeypoints, image, marks, theirs, (255, 0, 0))
    # OpenCV's rings are antialiased, and so wider.
    return Contest(ours, peer, lambda: share_within(picture, theirs), 0.95)


WORKLOADS: Workloads = {
    **{
        f"canny {size} {norm.lower()}": partial(canny, size, norm)
        for size in (3, 5, 7)
        for norm in ("L1", "L2")
    },
    "canny 3 l1 u1": partial(canny, 3, "L1", packed=True),
    "fast": partial(fast, suppress=True),
    "fast unsuppressed": partial(fast, suppress=False),
    "suppression 3 u8": partial(suppression, np.uint8, 3),
    "suppression 3 s16": partial(suppression, np.int16, 3),
    "suppression 5 u8": partial(suppression, np.uint8, 5),
    "suppression 7 s16": partial(suppression, np.int16, 7),
    "suppression 15 u8": partial(suppression, np.uint8, 15),
    "components 4": partial(components, 4),
    "components 8": partial(components, 8),
    "hough lines": hough,
    **{f"harris_score {block}": partial(harris_score, block) for block in (3, 7)},
    "harris corners": harris_corners,
    "corner_list": corner_list,
    "draw_corners": draw_corners,
}
