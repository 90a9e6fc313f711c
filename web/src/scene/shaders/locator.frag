uniform float uShown;

void main() {
  float radius = length(2.0 * gl_PointCoord - 1.0);
  float ring = ramp(0.12, 0.03, abs(radius - 0.8));
  gl_FragColor = vec4(uShown * max(0.8 * ring, ramp(0.22, 0.1, radius)));
}
