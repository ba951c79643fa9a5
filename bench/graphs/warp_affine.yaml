vxlite: 1
params:
  matrix: [[0.9563, -0.2924, 199.8], [0.2924, 0.9563, -257.1]]  # 17° about the centre of 1920x1080
  interpolation: bilinear
inputs:
  image: u8
nodes:
  - {op: warp_affine, input: image, matrix: $matrix, interpolation: $interpolation, output: warped}
outputs: [warped]
