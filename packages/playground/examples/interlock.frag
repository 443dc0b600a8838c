#version 450
#extension GL_ARB_fragment_shader_interlock : require
// Programmable blending. The interlock lets overlapping
// fragments read and write their pixel one at a time, in the
// order of their primitives.

layout(pixel_interlock_ordered) in;

layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
layout(binding = 0, rgba8) uniform coherent image2D canvas;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);

  beginInvocationInterlockARB();
  vec3 below = imageLoad(canvas, pixel).rgb;
  // The "screen" mode of image editors.
  vec3 blended = 1.0 - (1.0 - below) * (1.0 - tint.rgb);
  imageStore(canvas, pixel, vec4(blended, 1.0));
  endInvocationInterlockARB();

  color = vec4(blended, 1.0);
}
