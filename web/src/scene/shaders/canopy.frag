uniform vec4 uCloth;

in vec2 vCloth;
in vec3 vPoint;
in vec3 vNormal;
in vec3 vSunlight;
in vec3 vSkylight;

void main() {
  float gore = floor(vCloth.x * GORES);
  float rip = fract(sin(gore * 12.9898) * 43758.5453) + 0.05 * sin(40.0 * vCloth.y);

  float wave = sin(0.5 * PI * GORES * vCloth.x);
  float stripe = clamp(0.5 + wave / (fwidth(wave) + 1e-4), 0.0, 1.0);
  float orange = vCloth.y > 0.78 ? 1.0 - stripe : vCloth.y < 0.2 ? 1.0 : stripe;
  vec3 cloth = mix(vec3(0.7, 0.68, 0.64), vec3(0.66, 0.13, 0.025), orange);
  cloth *= 1.0 - 0.25 * ramp(0.42, 0.5, abs(fract(vCloth.x * GORES) - 0.5));
  vec3 normal = normalize(vNormal);
  normal *= -sign(dot(normal, vPoint));
  float facing = dot(normal, uSun);
  // Sunlight comes through the cloth as well.
  vec3 sunlight = vSunlight * (0.75 * max(facing, 0.0) + 0.4 * max(-facing, 0.0) + 0.1);
  vec3 light = sunlight + vSkylight + NIGHT + firelight(vPoint, normal);
  // A disc, a gap and a band, as on every parachute that has flown on Mars.
  bool gap = abs(vCloth.y - 0.78125) < 0.03125;
  if (gap || abs(rip) < 0.55 * uCloth.y * (0.3 + vCloth.y)) discard;
  gl_FragColor = vec4(develop(cloth * light), 1.0);
}
