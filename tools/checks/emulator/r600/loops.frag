// Nested loops with breaks and continues that lanes take at different times.
void main() {
  int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
  colour = vec4(0);
  for (int i = 0; i < counts.y + x; i++) {
    if (((i + y) & 3) == 0) continue;
    for (int j = 0; j <= i; j++) {
      if (j > y) break;
      if (((j ^ x) & 1) == 0) {
        colour += table[j & 7];
        if (colour.x > 9.0) break;
      } else {
        colour.yz -= table[i & 7].xw;
      }
    }
    if (colour.w > 11.0) break;
    colour.z += float(i);
  }
}
