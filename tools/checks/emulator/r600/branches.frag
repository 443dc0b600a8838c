// Nested branches that differ between lanes, and a discard.
void main() {
  int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
  colour = table[x];
  if (x > 2) {
    if ((x ^ y) == 5) discard;
    if (y < 3) {
      colour += table[y];
      if (x == 6) colour *= table[y + 3].wzyx;
    } else if (y > 5) {
      colour -= table[x - 2] + table[y];
    } else {
      colour.xz = table[(x * y) & 7].wy;
    }
  } else {
    switch (y) {
      case 1: colour += table[x + 1];
      case 2: colour *= table[x + 2]; break;
      case 4: colour.y = table[x + 4].x; break;
      default: colour.w = table[7 - x].z;
    }
  }
}
