# A colour frame as a neural network takes it: grey, half the size, and from -1 to 1.
vxlite: 1
inputs:
  image: rgb
data:
  small: {like: image, scale: 0.5, format: u8}
nodes:
  - {op: gray, input: image, output: grey}
  - {op: resize, input: grey, interpolation: area, output: small}
  - {op: convert, input: small, scale: 0.0078125, offset: -1, output: output}
outputs: [output]
