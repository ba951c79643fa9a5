vxlite: 1
inputs:
  image: u8
nodes:
  - {op: sobel3x3, input: image, output_x: gx, output_y: gy}
  - {op: harris_score, grad_x: gx, grad_y: gy, threshold: -1, output: score}
outputs: [score]
