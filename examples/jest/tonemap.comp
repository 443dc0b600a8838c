#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Pixels { float luminance[]; };

// Reinhard's operator, in place.
void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= luminance.length()) return;
  float value = max(luminance[index], 0.0);
  luminance[index] = value / (1.0 + value);
}
