# A mask of the pixels that are clearly green, without specks.
vxlite: 1
inputs:
  image: rgb
data:
  excess: {like: image, format: u8}
nodes:
  - {op: channel_extract, input: image, channel: r, output: red}
  - {op: channel_extract, input: image, channel: g, output: green}
  - {op: channel_extract, input: image, channel: b, output: blue}
  - {op: max, input1: red, input2: blue, output: other}
  - {op: subtract, input1: green, input2: other, output: excess}
  - {op: threshold, input: excess, threshold: 2, output: is_green}
  - {op: median3x3, input: is_green, output: output}
outputs: [output]
