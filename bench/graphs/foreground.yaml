# What differs from the background, without specks, and a pixel wider.
vxlite: 1
inputs:
  image: u8
  background: u8
nodes:
  - {op: abs_diff, input1: image, input2: background, output: change}
  - {op: threshold, input: change, threshold: 25, output: changed}
  - {op: erode3x3, input: changed, output: cores}
  - {op: dilate3x3, input: cores, output: opened}
  - {op: dilate3x3, input: opened, output: mask}
outputs: [mask]
