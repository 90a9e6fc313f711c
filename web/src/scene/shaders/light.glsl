// Light and air, for every shader. Axes are planet-fixed, and points are relative to the camera.
// The air is one exponential layer of grey dust, coloured afterwards: a painter's model, not a
// physicist's, that costs a few exponentials a ray.

uniform vec3 uEye;
uniform vec3 uSun;
uniform float uRadius;
uniform float uScaleHeight;
// Optical depth straight up from the datum; 0 without air.
uniform float uOpacity;
uniform float uExposure;
// Scales the ground's colours, which are painted as bright as a picture of them.
uniform float uAlbedo;
uniform vec3 uSoil;
uniform vec3 uFireAt;
uniform vec3 uFire;
uniform float uClock;

const float PI = 3.14159265;
const vec3 SUNLIGHT = vec3(2.3, 2.24, 2.15);
const vec3 DUST = vec3(0.92, 0.56, 0.32);
const vec3 AUREOLE = vec3(0.22, 0.44, 0.8);
const vec3 NIGHT = vec3(0.03, 0.04, 0.066);

// 0 at `from` and 1 at `to`. Unlike smoothstep, it is defined when `from` is the larger.
float ramp(float from, float to, float x) {
  float t = clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

float density(float radius) {
  return exp(min((uRadius - radius) / uScaleHeight, 1.0));
}

// Optical depth towards the Sun, by Schueler's fit of Chapman's function (GPU Pro 3).
float sunDepth(float radius, float sine) {
  float grazing = sqrt(0.5 * PI * uRadius / uScaleHeight);
  float depth = density(radius) * grazing / ((grazing - 1.0) * abs(sine) + 1.0);
  if (sine < 0.0) {
    float lowest = radius * sqrt(max(1.0 - sine * sine, 0.0));
    float sunk = (max(uRadius - uScaleHeight, min(radius, uRadius)) - lowest) / uScaleHeight;
    float own = max(density(radius), 1.0);
    depth = 2.0 * grazing * own * exp(min(sunk, 8.0)) - depth;
  }
  return uOpacity * depth;
}

vec3 sunlightAt(vec3 point) {
  vec3 place = uEye + point;
  float radius = length(place);
  float sine = dot(place, uSun) / radius;
  float horizon = -sqrt(max(1.0 - uRadius * uRadius / (radius * radius), 0.0));
  float risen = ramp(-0.012, 0.012, sine - horizon);
  return SUNLIGHT * risen * exp(-sunDepth(radius, sine) * vec3(0.3, 0.37, 0.45));
}

// What a level surface gets from all but the Sun.
vec3 skylightAt(vec3 point) {
  vec3 place = uEye + point;
  float radius = length(place);
  float sine = dot(place, uSun) / radius;
  float day = ramp(-0.16, 0.1, sine) * (0.45 + 0.55 * ramp(0.0, 0.5, sine));
  float veil = 1.0 - exp(-5.0 * uOpacity * density(radius));
  vec3 tint = mix(vec3(0.55, 0.56, 0.68), vec3(0.8, 0.66, 0.56), ramp(0.0, 0.35, sine));
  return NIGHT + day * (0.52 * veil * tint + 0.02);
}

// A faint light from one side at night, so that slopes still show and a landing can be flown.
vec3 nightlight(vec3 normal, vec3 up) {
  vec3 side = cross(up, vec3(0.5, 0.0, 0.87)) + 0.55 * up;
  float dark = ramp(0.03, -0.12, dot(up, uSun));
  return 3.2 * NIGHT * dark * max(dot(normal, normalize(side)), 0.0);
}

// The light that the air adds along a ray, and in alpha the share of the background that is left.
vec4 haze(vec3 ray, float reach, float thickening, int samples) {
  float nearest = -dot(uEye, ray);
  vec3 miss = uEye + nearest * ray;
  float top = uRadius + 9.0 * uScaleHeight;
  float halfChord = sqrt(max(top * top - dot(miss, miss), 0.0));
  float from = max(nearest - halfChord, 0.0);
  float to = min(nearest + halfChord, reach);
  if (uOpacity == 0.0 || to <= from) return vec4(0.0, 0.0, 0.0, 1.0);

  // Samples crowd about the ray's lowest point, where the air is.
  float lowest = clamp(nearest, from, to);
  float s = -sqrt(lowest - from);
  float stride = (sqrt(to - lowest) - s) / float(samples);
  float clear = 1.0, lit = 0.0, sunSine = 0.0;
  for (int i = 0; i < samples; i++) {
    float before = s * abs(s);
    s += stride;
    float after = s * abs(s);
    vec3 place = miss + (lowest - nearest + 0.5 * (before + after)) * ray;
    float radius = length(place);
    float sine = dot(place, uSun) / radius;
    float depth = thickening * uOpacity * density(radius) * (after - before) / uScaleHeight;
    float share = clear * (1.0 - exp(-depth));
    // Light that has scattered many times gets much further than the direct beam.
    lit += share / (1.0 + 0.55 * sunDepth(radius, sine));
    sunSine += share * sine;
    clear -= share;
  }
  float cover = 1.0 - clear;
  float low = 1.0 - ramp(0.06, 0.42, sunSine / max(cover, 1e-6));
  float facing = dot(ray, uSun);
  float away = 1.0 - facing;
  // Fine dust throws blue light forwards, which shows when the Sun is low.
  float halo = 1.0 / (1.0 + 24.0 * away);
  float core = 1.0 / (1.0 + 500.0 * away);
  vec3 dust = mix(DUST * vec3(0.6, 0.54, 0.52), DUST * vec3(1.05, 1.14, 1.28), cover * cover);
  dust = mix(dust, vec3(0.4, 0.25, 0.19), 0.85 * low) * (0.86 + 0.22 * facing);
  // Seen from space, the thin top of the air is blue too.
  float outside = ramp(1.5, 6.0, (length(uEye) - uRadius) / uScaleHeight);
  float thin = outside * step(top, reach - from) * (1.0 - ramp(0.05, 0.75, cover));
  dust = mix(dust, vec3(0.4, 0.55, 0.85), thin);
  vec3 glow = mix(vec3(0.95, 0.85, 0.75), AUREOLE, low);
  vec3 colour = dust * (1.0 - low * min(1.5 * halo, 1.0)) + glow * halo * (0.8 + 0.4 * low);
  return vec4(lit * (colour + vec3(1.5, 1.7, 1.9) * core), clear);
}

// From the exhaust or an explosion.
vec3 firelight(vec3 point, vec3 normal) {
  vec3 towards = uFireAt - point;
  float squared = dot(towards, towards);
  float facing = dot(normal, towards) * inversesqrt(squared + 1e-4);
  return uFire * max(0.85 * facing + 0.15, 0.0) / (squared + 3.0);
}

// A film-like curve (Narkowicz's fit of ACES, with its toe lifted), then the screen's gamma.
vec3 develop(vec3 light) {
  vec3 exposed = max(light, 1e-6) * uExposure * 0.62;
  vec4 x = vec4(exposed, max(exposed.r, max(exposed.g, exposed.b)));
  vec4 film = min(x * (2.51 * x + 0.14) / (x * (2.43 * x + 0.75) + 0.16), 1.0);
  // Taken a channel at a time, it would turn bright rust to yellow. Only glare may lose its hue.
  vec3 sameHue = exposed * film.a / x.a;
  return pow(mix(sameHue, film.rgb, 0.3 + 0.7 * ramp(0.4, 2.0, x.a)), vec3(0.4545));
}

// Hides the bands of an 8-bit gradient.
float dither(vec2 pixel) {
  return (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}
