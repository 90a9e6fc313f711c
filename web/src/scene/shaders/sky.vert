out vec3 vRay;

void main() {
  vec3 inView = vec3(position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0);
  vRay = inView * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
