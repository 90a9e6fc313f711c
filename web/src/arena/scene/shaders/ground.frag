uniform sampler2D uPicture;
uniform sampler2D uNoise;
uniform sampler2D uCrowns;
uniform vec3 uZone;
varying vec3 vPlace;
varying vec2 vPicture;

const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

void main() {
  // Noise breaks up the picture's 16 m pixels, and averages itself away in the distance.
  vec2 flatM = vPlace.xy + 0.6 * vPlace.z;
  vec3 coarse = texture2D(uNoise, TURN * flatM / 900.0).rgb - 0.5;
  vec3 middle = texture2D(uNoise, flatM / 230.0).rgb - 0.5;
  vec3 fine = texture2D(uNoise, flatM * TURN / 47.0).rgb - 0.5;
  vec3 colour = texture2D(uPicture, vPicture + (coarse.gb + 0.6 * middle.gb) * 9.0 / uSizeM).rgb;
  // Only woods are this much greener than red, and not blue. Their edges break into single trees.
  float wood = (1.0 - smoothstep(0.6, 0.8, colour.r / colour.g)) * (1.0 - smoothstep(0.84, 0.92, colour.b / colour.g));
  vec2 crown = texture2D(uCrowns, vPlace.xy / 150.0).rg;
  float tree = smoothstep(-0.15, 0.15, 1.3 * wood + crown.g - 1.16);
  colour *= mix(1.0 + 0.22 * wood, (0.3 + 1.4 * crown.r) * (0.72 + 0.28 * wood), tree);
  float snow = smoothstep(0.6, 0.85, colour.b);
  vec3 grain = 0.12 * coarse.r + 0.17 * middle.r + 0.2 * fine.r + vec3(0.07, 0.02, -0.04) * middle.g;
  colour *= 1.0 + mix(grain, 0.4 * grain.ggg - 0.04, snow);

  float beyondM = distance(vPlace.xy, uZone.xy) - uZone.z;
  if (beyondM < 0.0) colour = mix(colour, vec3(0.6, 0.4, 0.9), 0.1 + 0.4 * smoothstep(-50.0, 0.0, beyondM));
  gl_FragColor = vec4(hazed(colour * sunlight(vPlace), vPlace), 1.0);
}
