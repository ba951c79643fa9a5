# vxlite run examples/edges.yaml image=photo.jpg edges=edges.png
vxlite: 1
params:
  threshold: 100               # an edge is a gradient above this, from 0 to 255
inputs:
  image: u8                    # a colour file becomes grey
nodes:
  - op: gaussian3x3
    input: image
    output: smooth
  - op: sobel3x3
    input: smooth
    output_x: gx
    output_y: gy
  - op: magnitude
    grad_x: gx
    grad_y: gy
    output: gradient
  - op: convert_depth
    input: gradient
    policy: saturate
    shift: 0
    output: strength
  - op: threshold
    input: strength
    threshold: $threshold
    output: edges
outputs: [edges]
