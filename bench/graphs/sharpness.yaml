# One number to focus a lens by: how much a blur changes the image.
vxlite: 1
inputs:
  image: u8
nodes:
  - {op: box3x3, input: image, output: smooth}
  - {op: abs_diff, input1: image, input2: smooth, output: detail}
  - {op: mean_std_dev, input: detail, mean: sharpness}
outputs: [sharpness]
