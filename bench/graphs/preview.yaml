# A camera's frame as a smooth grey picture, a quarter as wide and high.
vxlite: 1
inputs:
  image: nv12
nodes:
  - {op: channel_extract, input: image, channel: y, output: luma}
  - {op: half_scale_gaussian, input: luma, size: 5, output: half}
  - {op: half_scale_gaussian, input: half, size: 5, output: quarter}
  - {op: gaussian3x3, input: quarter, output: preview}
outputs: [preview]
