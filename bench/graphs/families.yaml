# A main case of each family of nodes. gpu_bench binds one output at a time, and so runs only that.
vxlite: 1
inputs:
  image: u8
  second: u8
  color: rgb
  deep: u16
  camera: nv12
  points: {type: array, item: keypoint, capacity: 1000}
data:
  coarse: {type: pyramid, like: image, levels: 4}
  coarse_second: {type: pyramid, like: image, levels: 4}
  details: {type: pyramid, like: image, levels: 4, format: s16}
  half: {like: image, scale: 0.5}
  smaller: {like: image, scale: 0.6667}
  thumbnail: {like: color, scale: 0.2}
  larger: {like: color, scale: 1.5}
  area: {like: image, scale: 0.25}
  rgb: {like: camera, format: rgb}
  nv12: {like: color, format: nv12}
  floats: {like: deep, format: f32}
  corner: {from: second, roi: {x: 0, y: 0, width: 16, height: 16}}
nodes:
  - {op: add, input1: image, input2: second, output: sum}
  - {op: convert, input: deep, scale: 0.001, output: floats}
  - {op: gray, input: color, output: luma}
  - {op: color_convert, input: camera, output: rgb}
  - {op: color_convert, input: color, output: nv12}
  - {op: gaussian, input: color, sigma: 0.8, output: soft, border: mirror}
  - {op: gaussian, input: image, size: 15, output: blurred, border: mirror}
  - op: filter2d
    input: image
    kernel: {shape: [9, 9], value: 0.0123}
    output: filtered
    border: mirror
  - {op: bilateral, input: image, size: 5, output: denoised, border: mirror}
  - {op: median, input: image, size: 3, output: median3, border: replicate}
  - {op: median, input: image, size: 5, output: median5, border: replicate}
  - {op: median, input: image, size: 9, output: median9, border: replicate}
  - {op: dilate, input: image, width: 5, height: 5, output: dilated5, border: replicate}
  - {op: dilate, input: image, width: 15, height: 15, output: dilated15, border: replicate}
  - {op: resize, input: image, antialias: false, output: smaller}
  - {op: resize, input: image, interpolation: area, output: area}
  - {op: resize, input: color, interpolation: lanczos, output: thumbnail}
  - {op: resize, input: color, interpolation: cubic, output: larger}
  - op: rectify
    input: color
    camera_matrix: [[1400, 0, 960], [0, 1400, 540], [0, 0, 1]]
    distortion: [-0.2, 0.05, 0, 0]
    output: rectified
  - {op: half_scale_gaussian, input: image, size: 5, output: half, border: mirror}
  - {op: gaussian_pyramid, input: image, gaussian: coarse, border: mirror}
  - {op: gaussian_pyramid, input: second, gaussian: coarse_second, border: mirror}
  - {op: laplacian_pyramid, input: image, laplacian: details, output: rest}
  - {op: laplacian_reconstruct, laplacian: details, input: rest, output: restored}
  - op: optical_flow_pyr_lk
    old_images: coarse
    new_images: coarse_second
    old_points: points
    new_points: tracked
  - op: canny_edge_detector
    input: image
    threshold: {lower: 80, upper: 240}
    output: canny
    border: replicate
  - {op: fast_corners, input: image, threshold: 40, corners: fast}
  - {op: histogram, input: image, distribution: counts}
  - {op: equalize_histogram, input: image, output: equalized}
  - {op: integral_image, input: image, output: integral}
  - {op: mean_std_dev, input: image, mean: mean, stddev: deviation}
  - {op: min_max_loc, input: image, min_value: least, max_value: most}
  - {op: lbp, input: image, output: patterns, border: replicate}
  - op: match_template
    input: image
    template: corner
    output: matches
outputs:
  [sum, floats, luma, rgb, nv12, soft, blurred, filtered, denoised, median3, median5, median9,
   dilated5, dilated15, smaller, area, thumbnail, larger, rectified, half, 'coarse[3]', restored,
   tracked, canny, fast, counts, equalized, integral, deviation, most, patterns, matches]
