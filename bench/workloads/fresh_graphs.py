"""Graphs that no tuning was based on. They show whether the others' speed carries over."""

from __future__ import annotations

import math

import cv2
import halide_fresh_graphs as in_halide
import numpy as np
from contest import Bench, Contest, Ours, Rival, Workloads, share_within, zeros
from halide_peer import Peer, rival
from vxlite import Array

REPLICATE = cv2.BORDER_REPLICATE


def load(bench: Bench, name: str, image: Array, output: Array) -> Ours:
    return Ours(bench.yaml(f"bench/graphs/{name}.yaml", {"image": image, "output": output}, {}))


def green_screen(bench: Bench) -> Contest:
    image = bench.picture(channels=3)
    ours, red, green, blue, theirs = (zeros(image.shape[:2]) for _ in range(5))

    def peer() -> None:
        cv2.split(image, [red, green, blue])
        cv2.subtract(green, cv2.max(red, blue, red), green)
        cv2.threshold(green, 2, 255, cv2.THRESH_BINARY, green)
        cv2.medianBlur(green, 3, theirs)

    halide = rival(bench, in_halide.green_screen, [image], ours)
    job = load(bench, "green_screen", image, ours)
    return Contest(job, peer, lambda: share_within(ours, theirs), 1, halide)


def depth_view(bench: Bench) -> Contest:
    image, window = bench.picture(np.uint16), np.ones((3, 3), np.uint8)
    clean, grown = zeros(image.shape, np.uint16), zeros(image.shape, np.uint16)
    ours, theirs = zeros(image.shape), zeros(image.shape)

    def peer() -> None:
        cv2.medianBlur(image, 3, clean)
        cv2.dilate(clean, window, grown, borderType=REPLICATE)
        cv2.erode(grown, window, clean, borderType=REPLICATE)
        cv2.convertScaleAbs(clean, theirs, 0.005)

    halide = rival(bench, in_halide.depth_view, [image], ours, frame=2, tolerance=1)
    job = load(bench, "depth_view", image, ours)
    return Contest(job, peer, lambda: share_within(ours, theirs, 1), 1, halide)


def blobs(bench: Bench) -> Contest:
    image, kernel = bench.picture(np.float32), np.array([[1, 4, 1], [4, -20, 4], [1, 4, 1]], "f4")
    smooth, response = zeros(image.shape, np.float32), zeros(image.shape, np.float32)
    ours, theirs = zeros(image.shape), zeros(image.shape)

    def peer() -> None:
        cv2.GaussianBlur(image, (7, 7), 1.4, smooth, borderType=REPLICATE)
        cv2.filter2D(smooth, -1, kernel, response, borderType=REPLICATE)
        cv2.convertScaleAbs(response, theirs, 200, 128)

    def agreement() -> float:
        # Python has no convertTo, and its fastest stand-in drops the sign.
        return share_within(ours, np.where(200 * response + 128 < 0, 0, theirs), 1)

    halide = rival(bench, in_halide.blobs, [image], ours, frame=1, tolerance=1)
    return Contest(load(bench, "blobs", image, ours), peer, agreement, 1, halide)


def network_input(bench: Bench) -> Contest:
    bench.make_even()
    image = bench.picture(channels=3)
    grey, small = zeros(image.shape[:2]), zeros((bench.height // 2, bench.width // 2))
    ours, theirs = zeros(small.shape, np.float32), zeros(small.shape, np.float32)

    def peer() -> None:
        cv2.cvtColor(image, cv2.COLOR_RGB2GRAY, grey)
        cv2.resize(grey, small.shape[::-1], small, interpolation=cv2.INTER_AREA)
        cv2.addWeighted(small, 1 / 128, small, 0, -1, theirs, cv2.CV_32F)

    halide = rival(bench, in_halide.network_input, [image], ours)
    job = load(bench, "network_input", image, ours)
    return Contest(job, peer, lambda: share_within(ours, theirs, 1 / 128), 1, halide)


def sharpness(bench: Bench) -> Contest:
    image = bench.picture()
    smooth, sums = zeros(image.shape), zeros((bench.height, in_halide.PARTIAL_SUMS), np.uint16)
    graph = bench.yaml("bench/graphs/sharpness.yaml", {"image": image, "sharpness": None}, {})

    def ours() -> float:
        return float(bench.read(graph.object("sharpness"), "vxCopyScalar", np.zeros(1, "f4"))[0])

    def peer() -> float:
        cv2.blur(image, (3, 3), smooth, borderType=REPLICATE)
        return cv2.norm(image, smooth, cv2.NORM_L1) / image.size

    halide = Rival(
        Peer(bench, in_halide.sharpness, [image], sums).fastest,
        lambda: math.isclose(ours(), sums.sum() / image.size, rel_tol=1e-6),
    )
    # OpenCV's blur rounds to nearest, where the standard's rounds down.
    return Contest(Ours(graph), peer, lambda: float(abs(ours() - peer()) < 0.5), 1, halide)


WORKLOADS: Workloads = {
    job.__name__.replace("_", " "): job
    for job in (green_screen, depth_view, blobs, network_input, sharpness)
}
