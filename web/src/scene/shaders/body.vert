// To the body's limb.
uniform float uRange;
out vec3 vRay;

void main() {
  vec3 inView = vec3(position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0);
  vRay = inView * mat3(viewMatrix);
  // One depth for the whole disc puts it before or behind the planet.
  vec4 limb = projectionMatrix * vec4(0.0, 0.0, -uRange, 1.0);
  gl_Position = vec4(position.xy, clamp(limb.z / limb.w, -0.999, 0.999999), 1.0);
}
