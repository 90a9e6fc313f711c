uniform vec4 uCloth;

in vec2 vCloth;
in vec3 vPoint;
in vec3 vNormal;
in vec3 vSunlight;
in vec3 vSkylight;

void main() {
  float gore = floor(vCloth.x * GORES);
  float rip = fract(sin(gore * 12.9898) * 43758.5453) + 0.05 * sin(40.0 * vCloth.y);
  // A disc, a gap and a band, as on every parachute that has flown on Mars.
  if (abs(vCloth.y - 0.79) < 0.028 || abs(rip) < 0.55 * uCloth.y * (0.3 + vCloth.y)) discard;

  float stripe = mod(floor(0.5 * gore), 2.0);
  float orange = vCloth.y > 0.79 ? 1.0 - stripe : vCloth.y < 0.2 ? 1.0 : stripe;
  vec3 cloth = mix(vec3(0.7, 0.68, 0.64), vec3(0.66, 0.13, 0.025), orange);
  cloth *= 1.0 - 0.25 * ramp(0.42, 0.5, abs(fract(vCloth.x * GORES) - 0.5));
  vec3 normal = normalize(vNormal);
  normal *= -sign(dot(normal, vPoint));
  float facing = dot(normal, uSun);
  // Sunlight comes through the cloth as well.
  vec3 sunlight = vSunlight * (0.75 * max(facing, 0.0) + 0.4 * max(-facing, 0.0) + 0.1);
  vec3 light = sunlight + vSkylight + NIGHT + firelight(vPoint, normal);
  gl_FragColor = vec4(develop(cloth * light), 1.0);
}
