# vxlite run examples/stereo.yaml left=left.png right=right.png disparity=d.png picture=colour.png
# The pair must be rectified, and both grey or both colour.
vxlite: 1
params:
  disparities: 64              # more than the largest shift between the images, in pixels
  iterations: 5
  levels: 5
  max_data: 10
  data_weight: 0.07
  max_discontinuity: 1.7
  jump: 1
  messages: s16                # or f32
inputs:
  left: [u8, rgb]              # grey or colour, as the files are
  right: [u8, rgb]
nodes:
  - op: stereo_bp
    left: left
    right: right
    disparities: $disparities
    iterations: $iterations
    levels: $levels
    max_data: $max_data
    data_weight: $data_weight
    max_discontinuity: $max_discontinuity
    jump: $jump
    messages: $messages
    disparity: disparity
  - op: color_disparity
    input: disparity
    disparities: $disparities
    output: picture
outputs: [disparity, picture]
