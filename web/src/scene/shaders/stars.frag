in vec3 vColour;

void main() {
  vec2 at = 2.0 * gl_PointCoord - 1.0;
  gl_FragColor = vec4(vColour * exp(-3.2 * dot(at, at)), 0.0);
}
