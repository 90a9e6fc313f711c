// A distant sphere, traced at a distance of 1. Its markings are made up.
uniform vec3 uTowards;
uniform float uSine;
uniform float uPixel;
uniform vec3 uLight;
uniform vec3 uColour;
uniform bool uIsEarth;
uniform mat3 uToStars;

in vec3 vRay;

const vec3 AIR = vec3(0.16, 0.34, 0.8);
// Of the radius.
const float AIR_DEPTH = 0.005;

float speckle(vec3 cell) {
  vec3 p = fract(cell * 0.1031);
  p += dot(p, p.zyx + 31.32);
  return fract((p.x + p.y) * p.z);
}

float noise(vec3 at) {
  vec3 cell = floor(at);
  vec3 w = smoothstep(0.0, 1.0, at - cell);
  vec4 rows;
  for (int i = 0; i < 4; i++) {
    vec3 corner = cell + vec3(0, i & 1, i >> 1);
    rows[i] = mix(speckle(corner), speckle(corner + vec3(1, 0, 0)), w.x);
  }
  return mix(mix(rows.x, rows.y, w.y), mix(rows.z, rows.w, w.y), w.z);
}

// About 0, with no detail finer than `blur`.
float mottle(vec3 at, float blur) {
  float sum = 0.0, size = 1.0, weight = 0.5;
  for (int i = 0; i < 8 && size > blur; i++) {
    sum += weight * (noise(at / size + 7.3 * float(i)) - 0.5) * ramp(blur, 2.0 * blur, size);
    size *= 0.45;
    weight *= 0.62;
  }
  return sum;
}

vec3 paint(vec3 place, float blur) {
  if (!uIsEarth) return uColour * (1.0 + 1.4 * mottle(3.0 * place, 3.0 * blur));
  float land = mottle(1.7 * place + 3.0, 1.7 * blur);
  vec3 soil = mix(vec3(0.04, 0.08, 0.03), vec3(0.26, 0.19, 0.1), ramp(0.7, 0.2, abs(place.z)));
  vec3 ground = mix(vec3(0.006, 0.025, 0.09), soil, ramp(0.07, 0.075, land));
  // Weather is drawn out along the parallels.
  float cloud = mottle(place * vec3(5.0, 5.0, 8.0) + 3.0 * land, 8.0 * blur);
  return mix(ground, vec3(0.8), ramp(0.0, 0.2, cloud + 0.3 * ramp(0.88, 0.98, abs(place.z))));
}

void main() {
  vec3 ray = normalize(vRay);
  float along = dot(ray, uTowards);
  // From the centre to the ray's nearest point, in radii.
  vec3 miss = (ray * max(along, 0.0) - uTowards) / uSine;
  float off = length(miss);
  float pixel = uPixel * max(along, 0.02) / uSine;
  if (off > 1.0 + 8.0 * AIR_DEPTH + pixel) discard;

  float facing = sqrt(max(1.0 - off * off, 0.0));
  vec3 normal = normalize(miss - ray * facing);
  float cover = ramp(1.0 + pixel, 1.0 - pixel, off);
  float sunward = dot(normal, uLight);
  float blur = uPixel * max(along / uSine - facing, 0.0) / sqrt(max(facing, 0.02));
  vec3 light = paint(uToStars * normal, blur) * (SUNLIGHT * max(sunward, 0.0) + 0.15 * NIGHT);
  if (uIsEarth) {
    float thickness = 0.06 / (facing + 0.05);
    vec3 glow = AIR * SUNLIGHT * ramp(-0.12, 0.6, sunward);
    light = mix(light, glow, 1.0 - exp(-thickness));
    float rim = 0.8 * exp(-max(off - 1.0, 0.0) / AIR_DEPTH);
    light = mix(glow, light, cover);
    cover = mix(rim, 1.0, cover);
  }
  // The planet's own air lies in front, and is all that shows of a night side.
  vec4 air = haze(ray, 1e12, 1.0, 4);
  vec3 shown = develop(light * air.a) + dither(gl_FragCoord.xy);
  gl_FragColor = vec4(shown, air.a == 1.0 ? 1.0 : 0.0) * cover;
}
