uniform float uPixelRatio;
uniform vec3 uSpared;
// The depths at which the near pass starts and ends, and then the far pass.
uniform vec4 uPassDepths;

in vec3 vPlace;
in vec2 vOnLine;
flat in vec3 vColour;
flat in vec3 vStroke;

// Distant ground is drawn coarsely, and may stand a little above a line that really clears it.
const float NEARER = 1.015;

// What the pass that holds this depth would have written.
float depthOf(float inverse) {
  vec4 ends = 1.0 / uPassDepths;
  if (inverse > ends.z) return 0.5 * max(ends.x - inverse, 0.0) / (ends.x - ends.y);
  return 0.5 + 0.5 * (ends.z - inverse) / (ends.z - ends.w);
}

void main() {
  float outside = abs(vOnLine.y) - 0.5 * vStroke.x;
  if (vStroke.z > 0.0) {
    float period = vStroke.y + vStroke.z;
    float fromMiddle = abs(mod(vOnLine.x, period) - 0.5 * period);
    // Dashes have round ends.
    float beyond = max(fromMiddle - 0.5 * max(vStroke.y - vStroke.x, 0.0), 0.0);
    outside = length(vec2(beyond, vOnLine.y)) - 0.5 * vStroke.x;
  }
  float core = clamp(0.5 - outside * uPixelRatio, 0.0, 1.0);
  // A dark edge keeps it clear against bright ground.
  float edge = 0.4 * clamp(0.5 - (outside - 1.0) * uPixelRatio, 0.0, 1.0);
  float shown = ramp(0.8 * uSpared.z, 1.15 * uSpared.z, distance(vPlace.xy, uSpared.xy));
  gl_FragColor = shown * vec4(core * vColour, mix(edge, 1.0, core));
  gl_FragDepth = depthOf(NEARER * vPlace.z);
}
