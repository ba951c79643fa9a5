vxlite: 1
params: {threshold: 0.0001, min_distance: 5, sensitivity: 0.04}
inputs:
  image: u8
nodes:
  - op: harris_corners
    input: image
    threshold: $threshold
    min_distance: $min_distance
    sensitivity: $sensitivity
    corners: corners
    border: mirror
outputs: [corners]
