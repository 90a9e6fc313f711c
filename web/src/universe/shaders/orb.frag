// A star, or a lit ball with its air and rings. Lengths are in the body's radii.

uniform vec3 uCentre;
// Of the angle from its centre to its edge.
uniform float uSine;
uniform float uReach;
uniform float uPixel;
uniform float uShown;
uniform vec3 uLight;
uniform mat3 uToBody;
uniform vec3 uDark;
uniform vec3 uPale;
uniform vec3 uAir;
// How banded it is, whether it has rings, whether it is the Earth, and a seed.
uniform vec4 uStyle;
// The angle over which a star glares; 0 for all else.
uniform float uGlare;
// Land in red, desert in green and ice in blue.
uniform sampler2D uEarth;
uniform highp sampler3D uNoise;

in vec3 vRay;

vec4 noise(vec3 at) {
  vec3 within = fract(at);
  return textureLod(uNoise, (floor(at) + within * within * (3.0 - 2.0 * within) + 0.5) / 64.0, 0.0) - 0.5;
}

vec4 rough(vec3 at) {
  const mat3 SKEW = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
  vec4 sum = vec4(0.0);
  at += uStyle.w;
  for (float weight = 1.0; weight > 0.04; weight *= 0.56) {
    sum += weight * noise(at);
    at = 2.1 * SKEW * at;
  }
  return sum;
}

vec3 earth(vec3 at, out float sea) {
  vec4 grain = rough(7.0 * at);
  vec3 bent = normalize(at + 0.022 * grain.xyz);
  vec3 map = textureLod(uEarth, vec2(0.5 + atan(bent.y, bent.x) / (2.0 * PI), acos(bent.z) / PI), 0.0).rgb;
  float land = ramp(0.42, 0.58, map.r);
  vec3 soil = mix(vec3(0.035, 0.085, 0.025), vec3(0.42, 0.29, 0.13), ramp(0.1, 0.9, map.g + 0.5 * grain.w));
  vec3 ground = mix(vec3(0.006, 0.026, 0.09), soil * (1.0 + 0.5 * grain.x), land);
  vec3 swirled = at * vec3(3.0, 3.0, 5.5) + 0.9 * noise(3.0 * at + 9.0).xyz;
  float cloud = ramp(0.02, 0.6, rough(swirled).x + 0.25 * grain.y + 0.1 * cos(14.0 * at.z));
  float white = max(0.9 * cloud, ramp(0.4, 0.6, map.b));
  sea = (1.0 - land) * (1.0 - white);
  return mix(ground, vec3(0.8), white);
}

vec3 surface(vec3 at) {
  vec4 grain = rough(at * vec3(3.5, 3.5, 3.5 + 6.0 * uStyle.x));
  float latitude = at.z + 0.035 * grain.y;
  float bands = noise(vec3(uStyle.w, 3.0, 11.0 * latitude)).x + 0.5 * noise(vec3(uStyle.w, 7.0, 31.0 * latitude)).x;
  float shade = mix(grain.x + 0.3 * rough(19.0 * at).z, 1.3 * bands + 0.2 * grain.z, uStyle.x);
  return mix(uDark, uPale, ramp(-0.6, 0.5, shade)) * (1.0 - 0.35 * uStyle.x * pow(abs(at.z), 4.0));
}

// The share of light that the rings stop at this distance. They are Saturn's C, B and A.
float rings(float radius) {
  float fine = noise(vec3(1.0, 5.0, 34.0 * radius)).x;
  float c = 0.22 * ramp(1.26, 1.3, radius), b = 0.68 * ramp(1.55, 1.62, radius);
  float gap = 1.0 - 0.85 * ramp(2.0, 2.02, radius) * ramp(2.11, 2.09, radius);
  return uStyle.y * (c + b) * gap * mix(1.0, 0.7, step(2.05, radius)) * ramp(2.35, 2.33, radius) * (0.95 + 0.25 * fine);
}

vec3 screen(vec3 light) {
  return pow(1.0 - exp(-1.7 * max(light, 0.0)), vec3(0.4545));
}

vec4 star(vec3 ray, vec3 normal, float cover) {
  float angle = length(ray - uCentre);
  float beyond = max(angle - uSine, 0.0) / uGlare;
  float glare = 1.0 / (1.0 + 1.2 * beyond * beyond) + 0.16 / (1.0 + 0.5 * beyond);
  // Once its face can be seen, the glare is kept below that.
  float large = ramp(3.0, 30.0, uSine / uPixel);
  vec3 colour = 1.0 - exp(-glare * mix(1.6 * uPale + 1.6 * glare * glare, 1.7 * pow(uPale, vec3(1.5)), large));
  colour *= ramp(min(uReach, 1.5), uSine, angle);
  if (cover > 0.0) {
    float facing = max(-dot(normal, ray), 0.0);
    float grain = rough(26.0 * uToBody * normal).x * ramp(20.0, 120.0, uSine / uPixel);
    vec3 face = 1.0 - exp(-(pow(uPale, vec3(1.5)) + 0.12 * facing) * (2.6 + 3.2 * facing) * (1.0 + 0.35 * grain));
    colour = mix(colour, face, cover * large);
  }
  return vec4(colour + dither(gl_FragCoord.xy), cover);
}

void main() {
  vec3 ray = normalize(vRay);
  float along = dot(ray, uCentre);
  vec3 miss = (along * ray - uCentre) / uSine;
  float wide = along > 0.0 ? length(miss) : 1.0 / uSine;
  float cover = clamp(0.5 + (1.0 - wide) * uSine / uPixel, 0.0, 1.0);
  vec3 normal = normalize(miss - ray * sqrt(max(1.0 - wide * wide, 0.0)));
  if (uGlare > 0.0) {
    gl_FragColor = uShown * star(ray, normal, cover);
    return;
  }

  vec3 pole = vec3(0.0, 0.0, 1.0) * uToBody;
  float sun = dot(normal, uLight);
  vec3 air = uAir * ramp(-0.25, 0.45, sun);
  vec4 colour = vec4(screen(air) * exp(-max(wide - 1.0, 0.0) / 0.012), 0.0);
  if (cover > 0.0) {
    float sea = 0.0;
    vec3 albedo = uStyle.z > 0.0 ? earth(uToBody * normal, sea) : surface(uToBody * normal);
    float toRings = -dot(normal, pole) / dot(uLight, pole);
    float lit = max(sun, 0.0) * ramp(-0.02, 0.2, sun);
    if (toRings > 0.0) lit *= 1.0 - 0.85 * rings(length(normal + toRings * uLight));
    float glint = 0.3 * sea * pow(max(dot(reflect(ray, normal), uLight), 0.0), 50.0);
    float slant = pow(1.0 - max(-dot(normal, ray), 0.0), 3.0);
    vec3 light = (albedo + glint) * lit + 0.0015 * albedo;
    colour = mix(colour, vec4(screen(light + air * (0.04 + 0.9 * slant)), 1.0), cover);
  }
  float toPlane = -dot(miss, pole) / dot(ray, pole);
  if (uStyle.y > 0.0 && toPlane > -along / uSine) {
    vec3 point = miss + toPlane * ray;
    float thick = rings(length(point)) * (toPlane < 0.0 ? 1.0 : 1.0 - cover);
    float lit = dot(point, uLight) > 0.0 ? 1.0 : ramp(0.98, 1.02, length(cross(point, uLight)));
    colour = mix(colour, vec4(screen(vec3(0.5, 0.42, 0.3) * (0.003 + lit)), 1.0), thick);
  }
  gl_FragColor = uShown * colour;
}
