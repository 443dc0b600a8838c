#version 450
#extension GL_ARB_fragment_shader_interlock : require
// Order-independent transparency. Each pixel keeps its nearest layers sorted by depth, and merges any others into
// the last. The interlock makes an insertion whole, and its order makes the merges the same on every run.

layout(pixel_interlock_ordered) in;

const uint LAYERS = 4;
struct Layer { float depth; uint colour; }; // premultiplied by its alpha
layout(binding = 0) coherent buffer Pixels { Layer layers[][LAYERS]; };
layout(push_constant) uniform Frame { uint width; };

layout(location = 0) flat in vec4 tint;

void main() {
  uint pixel = uint(gl_FragCoord.y) * width + uint(gl_FragCoord.x);
  // Nearer is greater, so that a buffer of zeros is empty.
  Layer carried = Layer(1 - gl_FragCoord.z, packUnorm4x8(vec4(tint.rgb * tint.a, tint.a)));

  beginInvocationInterlockARB();
  for (uint i = 0; i < LAYERS; i++) {
    Layer stored = layers[pixel][i];
    if (carried.depth <= stored.depth) continue;
    layers[pixel][i] = carried;
    carried = stored;
  }
  if (carried.depth > 0) {
    vec4 last = unpackUnorm4x8(layers[pixel][LAYERS - 1].colour);
    layers[pixel][LAYERS - 1].colour = packUnorm4x8(last + (1 - last.a) * unpackUnorm4x8(carried.colour));
  }
  endInvocationInterlockARB();
}
