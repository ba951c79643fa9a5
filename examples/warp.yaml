# vxlite run examples/warp.yaml image=photo.jpg warped=warped.png \
#     --set 'matrix=[[1, 0, 20], [0, 1, 0], [0, 0, 1]]'
vxlite: 1
params:
  # The output pixel (x, y) comes from the input at (u / w, v / w): (u, v, w) = matrix * (x, y, 1).
  matrix:
    - [1.05, 0.15, -30]
    - [-0.1, 1.1, 10]
    - [0.00005, 0.00005, 1]
  interpolation: bilinear      # or nearest
inputs:
  image: u8
nodes:
  - op: warp_perspective
    input: image
    matrix: $matrix
    interpolation: $interpolation
    output: warped
outputs: [warped]
