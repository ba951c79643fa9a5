# The Laplacian of a Gaussian in floats, which peaks at blobs, as a picture around mid-grey.
vxlite: 1
inputs:
  image: f32
data:
  output: {like: image, format: u8}
nodes:
  - {op: gaussian, input: image, size: 7, sigma: 1.4, output: smooth}
  - {op: filter2d, input: smooth, kernel: [[1, 4, 1], [4, -20, 4], [1, 4, 1]], output: response}
  - {op: convert, input: response, scale: 200, offset: 128, output: output}
outputs: [output]
