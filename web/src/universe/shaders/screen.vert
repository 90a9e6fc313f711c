out vec3 vRay;
out vec2 vScreen;

void main() {
  vRay = rayThrough(position.xy);
  vScreen = 0.5 + 0.5 * position.xy;
  gl_Position = atInfinity(vRay);
}
