"""The workloads of --main: every node, in the formats and sizes that are used most."""

from __future__ import annotations

import re

# A family that is not listed is taken whole.
PATTERNS = {
    "arithmetic": r"\w+ u8|(add|subtract|multiply) s16|multiply u8 by 1/255|weighted_average|phase",
    "colors": r"color_convert (nv12 to rgb|rgb to (rgbx|iyuv)|uyvy to rgb)|channel_\w+ rgbx?",
    "features": r"canny 3 l.|fast|suppression 3 .*|components 8|hough lines|corner_list|draw.*"
    r"|harris_score 3|harris corners",
    "filters": r"\w+3x3|convolve [35]x. to u8|(gaussian 7x7|filter2d 5x5) (u8x[13]|f32x1)"
    r"|gaussian 15x15 u8x1|bilateral 5x5 (u8x[13]|f32x1)|bilateral_filter 5x5 u8|sobel 3x3 f32",
    "points": r"gray u8x.|convert (u8 to f32|f32 to u8|u16 to u8)|convert_depth.*|\w+ u8"
    r"|min_max_loc u8 .*|equalize_histogram|integral_image",
    "pyramids": r"half scale [35]x.|gaussian|(laplacian|reconstruct) u8|flow 21x21",
    "rank": r"\w+ 3 (u8x[13]|f32x1)|(dilate 7|\w+ 31|median 5) u8x1"
    r"|non_linear_filter (median box|min cross|max box) 5",
    "resize": r"(bilinear (/3.3|x1.5)|(nearest|area) /2|(cubic|lanczos) /3.3) (u8|rgb)"
    r"|bilinear /2 f32|scale_image \w+ /2",
    "tensors": r"\w+ u8|(multiply|matrix_multiply) q7.8|subtract.*|convert_depth.*|copy|select"
    r"|scalar_operation",
    "texture": r"match_template (l2|ccorr_norm) 32|lbp 3|hog_\w+",
    "warps": r"\w+ (bilinear (u8|rgb)|nearest u8)|affine bilinear f32|rectify plumb_bob (u8|rgb)",
}


def is_main(workload: str) -> bool:
    family, _, name = workload.partition("/")
    return re.fullmatch(PATTERNS.get(family, ".*"), name) is not None
