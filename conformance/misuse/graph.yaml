vxlite: 1
params:
  size: 3
inputs:
  image: {format: u8, size: [8, 8]}
nodes:
  - {op: median, input: image, size: $size, output: own}
outputs: [own]
