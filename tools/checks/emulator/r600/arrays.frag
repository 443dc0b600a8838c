// An array in GPRs, which each lane indexes in its own way.
void main() {
  int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
  vec2 values[8];
  for (int i = 0; i < 8; i++) values[i] = table[i].xy;
  for (int i = 0; i < counts.x; i++) values[(x + 3 * i) & 7] += values[(y + i) & 7].yx;
  colour = vec4(values[x], values[y]);
}
