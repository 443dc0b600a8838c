#version 450
// One pass of a separable five-tap Gaussian blur. Run it across, then down.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba32f) uniform readonly image2D source;
layout(binding = 1, rgba32f) uniform writeonly image2D destination;
layout(push_constant) uniform Pass { ivec2 direction; };

const int RADIUS = 2;
const float WEIGHTS[RADIUS + 1] = float[](6.0 / 16.0, 4.0 / 16.0, 1.0 / 16.0);

void main() {
  ivec2 size = imageSize(source);
  ivec2 center = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(center, size))) return;

  vec4 sum = vec4(0.0);
  for (int tap = -RADIUS; tap <= RADIUS; tap++) {
    ivec2 texel = clamp(center + tap * direction, ivec2(0), size - 1);
    sum += WEIGHTS[abs(tap)] * imageLoad(source, texel);
  }
  imageStore(destination, center, sum);
}
