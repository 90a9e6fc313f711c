varying vec3 vWay;

void main() {
  vec2 slope = position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  vWay = vec3(slope, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
