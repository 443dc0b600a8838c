// Each kind of interpolation, the position, the face and derivatives.
void main() {
  colour = smoothValue + linearValue.yzwx * 3.0 + vec4(flatValue) + gl_FragCoord * vec4(1, 2, 4, 8);
  colour.xy += vec2(dFdx(gl_FragCoord.x * gl_FragCoord.x), dFdy(linearValue.x)) + (gl_FrontFacing ? 16.0 : 32.0);
}
