# A 16-bit depth map without outliers and pinholes, as an 8-bit picture.
vxlite: 1
inputs:
  image: u16
data:
  output: {like: image, format: u8}
nodes:
  - {op: median3x3, input: image, output: clean}
  - {op: dilate3x3, input: clean, output: grown}
  - {op: erode3x3, input: grown, output: closed}
  - {op: convert, input: closed, scale: 0.005, output: output}
outputs: [output]
