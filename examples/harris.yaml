# vxlite run examples/harris.yaml image=photo.jpg corners=corners.json overlay=corners.png
vxlite: 1
params:
  threshold: 0.0001            # the least score of a corner; lower finds more
  min_distance: 5              # between corners, in pixels
  sensitivity: 0.04            # k in det - k * trace^2
  gradient_size: 3             # 3, 5 or 7
  block_size: 3                # 3, 5 or 7
inputs:
  image: [u8, rgb]             # whichever is nearer to the file, so the overlay keeps its colour
nodes:
  - op: gray
    input: image
    output: luma
  - op: harris_corners
    input: luma
    threshold: $threshold
    min_distance: $min_distance
    sensitivity: $sensitivity
    gradient_size: $gradient_size
    block_size: $block_size
    corners: corners
  - op: draw_corners
    input: image
    corners: corners
    radius: 4
    output: overlay
outputs: [corners, overlay]
