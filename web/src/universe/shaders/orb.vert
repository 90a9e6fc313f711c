uniform vec3 uCentre;
// The sine of the angle out to which anything is drawn.
uniform float uReach;
out vec3 vRay;

void main() {
  vec2 corner = 2.0 * position.xy - 1.0;
  vec3 right = normalize(cross(uCentre, vec3(1e-4, 1.0, 0.0)));
  vec3 aside = corner.x * right + corner.y * cross(right, uCentre);
  vRay = uReach > 0.7 ? rayThrough(corner) : uCentre + aside * uReach * inversesqrt(1.0 - uReach * uReach);
  gl_Position = atInfinity(vRay);
}
