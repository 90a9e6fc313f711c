uniform sampler2D uGrain;
// The ground's plane.
uniform vec4 uFloor;

in vec2 vAt;
in vec3 vPoint;
in vec4 vColour;
in vec3 vState;

void main() {
  float billow = texture(uGrain, 0.1 * vAt + vState.y * vec2(7.3, 3.1)).a;
  float round = max(1.0 - dot(vAt, vAt), 0.0);
  float thick = ramp(0.05, 1.0, round * (0.1 + 1.6 * billow));
  // Fading into the ground hides the line where the quad cuts it.
  float above = dot(uFloor, vec4(vPoint, 1.0)) / vState.z;
  float cover = vColour.a * thick * ramp(0.0, 0.35, above);
  float heat = vState.x * (0.1 + 2.2 * billow * billow * (0.35 + round));
  vec3 glow = vec3(4.5, 1.7, 0.5) * pow(vec3(heat + 1e-4), vec3(2.2, 3.4, 5.0));
  vec3 colour = develop(vColour.rgb * (0.7 + 0.6 * billow) + glow / uExposure);
  gl_FragColor = vec4(colour, 1.0 - 0.12 * min(heat, 1.0)) * cover;
}
