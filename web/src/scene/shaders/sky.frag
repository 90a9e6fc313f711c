uniform sampler2D uGrain;
// From planet-fixed axes to galactic ones.
uniform mat3 uGalaxy;
uniform float uCoreRadius;
uniform float uSunSize;
uniform float uStarlight;
uniform float uThickening;

in vec3 vRay;

vec3 milkyWay(vec3 ray) {
  vec3 g = uGalaxy * ray;
  if (abs(g.z) > 0.6) return vec3(0.0);
  float longitude = atan(g.y, g.x);
  vec2 at = vec2(longitude / PI, 0.45 * g.z);
  float clouds = textureLod(uGrain, at, 0.0).a;
  float wisps = textureLod(uGrain, 3.0 * at + 0.3, 0.0).a;
  float bulge = exp(-2.5 * longitude * longitude);
  float width = 0.11 + 0.09 * bulge;
  float band = exp(-g.z * g.z / (width * width)) * (0.35 + 0.2 * g.x + 0.7 * bulge);
  float lane = (g.z + 0.16 * (clouds - 0.5)) / 0.04;
  band *= (0.2 + 0.8 * clouds + 0.8 * wisps) * (1.0 - 1.2 * exp(-lane * lane) * wisps);
  return max(band, 0.0) * mix(vec3(0.012, 0.015, 0.022), vec3(0.022, 0.018, 0.016), bulge);
}

void main() {
  vec3 ray = normalize(vRay);
  float nearest = -dot(uEye, ray);
  vec3 miss = uEye + nearest * ray;
  float inside = uCoreRadius * uCoreRadius - dot(miss, miss);
  vec3 light;
  float cover = 1.0;
  if (inside > 0.0 && nearest > 0.0) {
    // Plain ground, where chunks are yet to come.
    float range = max(nearest - sqrt(inside), 1.0);
    vec3 point = ray * range;
    float facing = max(dot(normalize(uEye + point), uSun), 0.0);
    vec4 air = haze(ray, range, 1.0, 4);
    light = uSoil * (sunlightAt(point) * facing + skylightAt(point)) * air.a + air.rgb;
  } else {
    vec4 air = haze(ray, 1e12, uThickening, 8);
    float angle = length(ray - uSun) / uSunSize;
    float sun = 30.0 * ramp(1.1, 0.9, angle) + 1.6 / (1.0 + angle * angle * sqrt(angle));
    light = air.rgb + 0.6 * uOpacity * (1.0 - air.a) * NIGHT;
#ifdef AIR_ONLY
    sun *= 1.0 - uStarlight;
    cover = 1.0 - uStarlight * air.a * exp(-8.0 * air.g);
#else
    if (uStarlight > 0.0) light += milkyWay(ray) * air.a * uStarlight / uExposure;
#endif
    light += sun * sunlightAt(vec3(0.0));
  }
  gl_FragColor = vec4(develop(light) + dither(gl_FragCoord.xy), cover);
}
