// Angles far outside the hardware's range, and the other transcendental and reducing opcodes.
void main() {
  float angle = gl_FragCoord.x * 13.7 - gl_FragCoord.y * 9.1;
  vec3 direction = normalize(smoothValue.xyz + 0.5);
  colour = vec4(sin(angle), cos(angle), atan(angle, smoothValue.x + 0.25), pow(smoothValue.y + 1.0, 2.5));
  colour.z += dot(direction, table[0].xyz) + dot(smoothValue, linearValue) + dot(linearValue.xy, table[1].zw);
  colour.w += clamp(sqrt(gl_FragCoord.x) - 1.5, 0.0, 1.0) + log2(gl_FragCoord.y) + fract(angle * 0.03) + abs(floor(angle));
}
