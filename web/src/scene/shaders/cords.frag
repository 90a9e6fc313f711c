uniform float uPixelRatio;

in vec3 vPoint;
in vec3 vSunlight;
in vec3 vSkylight;

void main() {
  // A line is a pixel wide at any distance, so a far one must be fainter.
  float cover = clamp(7.0 * uPixelRatio / length(vPoint), 0.0, 0.6);
  gl_FragColor = vec4(develop(0.3 * vSunlight + vSkylight + NIGHT), 1.0) * cover;
}
