# vxlite run examples/sobel.yaml image=photo.jpg gx=gx.npy gy=gy.npy
# Gradients are signed, so they go to .npy: s16 for sizes 3 and 5, and s32 for size 7.
vxlite: 1
params:
  size: 3                      # 3, 5 or 7
inputs:
  image: u8
nodes:
  - op: sobel
    input: image
    size: $size
    output_x: gx
    output_y: gy
outputs: [gx, gy]
