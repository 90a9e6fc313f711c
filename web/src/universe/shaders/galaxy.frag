// The glow of the galaxy from anywhere in or outside it, in thousands of light years. A ray is
// followed in a few long steps, across each of which the layers' thickness is summed exactly.

uniform mat3 uToGalaxy;
uniform vec3 uFrom;
uniform float uEdge;
uniform float uGain;
// The square root of the starlight, the nearness of an arm, and the dust.
uniform sampler2D uMap;
uniform highp sampler3D uNoise;

in vec3 vRay;

const int STEPS = 18;
const float SLAB = 2.4;
// Of old stars, young stars and dust.
const vec3 HEIGHTS = vec3(0.75, 0.36, 0.2);
const mat3 TO_BAR = mat3(0.891, 0.453, 0.0, -0.453, 0.891, 0.0, 0.0, 0.0, 1.0);
const mat3 SKEW = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

vec3 rise(vec3 x) {
  return tanh(clamp(x, -9.0, 9.0));
}

// For a Gaussian cloud: all its light along the ray, where its middle is, and one over its depth.
vec3 cloud(vec3 ray, vec3 size) {
  vec3 from = TO_BAR * uFrom / size, way = TO_BAR * ray / size;
  float middle = -dot(from, way) / dot(way, way);
  vec3 miss = from + middle * way;
  return vec3(exp(-dot(miss, miss)) / length(way), middle, 1.2 * length(way));
}

vec4 clumps(vec3 at) {
  vec3 cell = SKEW * at / 64.0;
  return 1.0 * texture(uNoise, 0.55 * cell) + 0.9 * texture(uNoise, SKEW * cell * 1.5)
    + 0.7 * texture(uNoise, 4.1 * cell) - 1.3;
}

void main() {
  vec3 ray = normalize(uToGalaxy * vRay);
  ray.z = ray.z < 0.0 ? min(ray.z, -1e-3) : max(ray.z, 1e-3);
  float nearest = -dot(uFrom, ray);
  vec3 miss = uFrom + nearest * ray;
  float halfChord = sqrt(max(uEdge * uEdge - dot(miss, miss), 0.0));
  float plane = -uFrom.z / ray.z, thick = SLAB / abs(ray.z);
  float from = max(max(plane - thick, nearest - halfChord), 0.0);
  float to = min(plane + thick, nearest + halfChord);

  mat3 bulge = transpose(mat3(
    cloud(ray, vec3(7.5, 2.9, 1.7)), cloud(ray, vec3(2.3, 1.7, 1.3)), cloud(ray, vec3(10.0, 9.0, 4.5))
  ));
  vec3 bulgeLight = bulge[0] * vec3(0.2, 0.75, 0.02);
  const vec3 GOLD = vec3(1.0, 0.74, 0.46);
  float bulgeSoFar = dot(bulgeLight, rise(-bulge[1] * bulge[2]));
  vec3 light = vec3(0.0), clear = vec3(1.0);
  if (to > from) {
    // From inside, near things need the shorter steps, and all rays the same ones or clumps smear.
    float inside = ramp(3.0, 0.8, abs(uFrom.z) + from);
    float crowding = 1.0 + 1.5 * inside;
    to = mix(to, 50.0, inside);
    // There the dust is thinned, and given clouds as fine as the pixels.
    float fine = inside > 0.0 ? clumps(17.0 * ray).x + 0.6 * clumps(70.0 * ray).y : 0.0;
    float dustiness = mix(1.0, 0.3 * exp(1.5 * fine), inside);
    float before = from;
    vec3 below = rise((uFrom.z + from * ray.z) / HEIGHTS);
    for (int i = 1; i <= STEPS; i++) {
      float after = from + (to - from) * pow(float(i) / float(STEPS), crowding);
      vec3 above = rise((uFrom.z + after * ray.z) / HEIGHTS);
      vec3 share = 0.5 * (above - below) / ray.z;
      vec3 at = uFrom + 0.5 * (before + after) * ray;
      // Clumps that are much shorter than the step would only be speckle.
      vec4 lumps = clumps(at) / (1.0 + 0.12 * (after - before));
      vec3 map = textureLod(uMap, 0.5 + 0.5 * (at.xy + 1.1 * lumps.zw) / uEdge, 0.0).rgb;
      float arm = map.g * sqrt(map.r) * map.r;
      vec3 glow = share.x * map.r * map.r * mix(vec3(0.5, 0.52, 0.66), GOLD, map.r) * 0.75;
      glow += share.y * arm * vec3(0.42, 0.66, 1.25) * exp(2.0 * lumps.x);
      glow += share.z * arm * map.g * vec3(3.2, 0.7, 1.2) * ramp(0.4, 0.85, lumps.w);
      float bulgeNow = dot(bulgeLight, rise((after - bulge[1]) * bulge[2]));
      glow += GOLD * (bulgeNow - bulgeSoFar);
      vec3 depth = dustiness * share.z * map.b * exp(3.4 * lumps.y) * vec3(1.9, 2.2, 2.6) + 1e-4;
      vec3 through = exp(-depth);
      light += clear * glow * (1.0 - through) / depth;
      clear *= through;
      before = after;
      below = above;
      bulgeSoFar = bulgeNow;
    }
  }
  light += clear * GOLD * (dot(bulgeLight, vec3(1.0)) - bulgeSoFar);
  gl_FragColor = vec4(pow(1.0 - exp(-uGain * max(light, 0.0)), vec3(0.72)), 1.0);
}
