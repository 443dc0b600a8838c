// Division, multiplication, shifts and conversions.
void main() {
  int x = int(gl_FragCoord.x) - 4, y = int(gl_FragCoord.y) + counts.x;
  uint hash = uint(x * counts.z + y) * 0x9e3779b1u;
  colour.x = float((hash / uint(y)) & 0xffu) + float(hash % uint(y + 100));
  colour.y = float((x * counts.z) / y % 251 * int(x >= 0)) + float(min(x, y - 6) * max(x, -2));
  colour.z = float((int(hash) >> (y + 16)) ^ (x << y)) + float(hash >> 27);
  colour.w = float(int(float(x) * 2.7) + int(uint(float(y) * 1.9))) + float(hash > 0x80000000u) + roundEven(float(x) * 0.5);
}
