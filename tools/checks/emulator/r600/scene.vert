layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 numbers;
layout(location = 0) out vec4 smoothValue;
layout(location = 1) noperspective out vec4 linearValue;
layout(location = 2) flat out ivec4 flatValue;

void main() {
  gl_Position = corner;
  smoothValue = numbers;
  for (int index = 0; index < counts.x; index++) {
    if (numbers[index & 3] > 0.5) smoothValue += table[index] * 0.125;
  }
  linearValue = numbers.wzyx * cos(corner.x) + table[VERTEX_INDEX];
  flatValue = ivec4(numbers * 7.0) + VERTEX_INDEX;
}
