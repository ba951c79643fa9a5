# Adds back one and a half times what smoothing takes away.
vxlite: 1
inputs:
  image: u8
nodes:
  - {op: gaussian3x3, input: image, output: smooth}
  - {op: subtract, input1: image, input2: smooth, output: detail}
  - {op: multiply, input1: detail, input2: 3, scale: 0.5, rounding_policy: to_zero, output: boost}
  - {op: add, input1: image, input2: boost, output: sum}
  - {op: convert_depth, input: sum, output: sharp}
outputs: [sharp]
