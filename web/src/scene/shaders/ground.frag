uniform sampler2D uColours;
uniform sampler2D uNormals;
// The chunk's column and row (wrapped, for precision), its side in metres, and its texels.
uniform vec4 uCell;
uniform vec3 uRight;

// Both hold a slope in red and green, and a brightness in blue.
uniform sampler2D uGrain;
uniform sampler2D uPebbles;
// The size of a tile of grain, as a share of its distance.
uniform float uGrainSpan;
uniform float uPebbleSpan;
// How much of the relief's shading shows: a smooth planet has it only from afar.
uniform float uRelief;

// Each is a centre and a radius, which is 0 for none.
uniform vec4 uPad;
uniform vec4 uCanopy;
uniform vec4 uScorch;
// The ground under the lander, and the lander's height.
uniform vec4 uBelow;
uniform float uCue;

in vec2 vGrid;
in vec3 vPoint;
in vec3 vSunlight;
in vec3 vSkylight;
in vec4 vHaze;

// Tiles are a power of two times the chunk's side, so they run on across chunks and levels.
vec3 tiled(sampler2D map, float repeats, vec2 dx, vec2 dy) {
  vec2 at = fract(uCell.xy * repeats) + vGrid * repeats;
  return 2.0 * textureGrad(map, at, dx * repeats, dy * repeats).rgb - 1.004;
}

// Two sizes of grain fade into each other, so that it is as fine as the pixels at any range.
vec3 grainAt(float range, float strength) {
  vec2 dx = dFdx(vGrid), dy = dFdy(vGrid);
  float stony = ramp(160.0, 40.0, range);
  float repeats = exp2(round(log2(uCell.z / uPebbleSpan)));
#ifdef PLAIN
  return 1.4 * stony * tiled(uPebbles, 0.25 * repeats, dx, dy);
#else
  float octave = log2(uCell.z / (range * uGrainSpan));
  float coarse = exp2(floor(octave)), blend = fract(octave);
  vec3 grain = mix(tiled(uGrain, coarse, dx, dy), tiled(uGrain, 2.0 * coarse, dx, dy), blend);
  grain *= strength * inversesqrt(1.0 - 2.0 * blend * (1.0 - blend));
  if (stony == 0.0) return grain;
  vec3 stones = tiled(uPebbles, repeats, dx, dy) + tiled(uPebbles, 0.25 * repeats, dx, dy);
  return grain + stones * stony * vec3(1.6, 1.6, 1.2);
#endif
}

float ring(float distance, float radius, float width, float pixel) {
  float drawn = max(width, 0.8 * pixel);
  return 1.0 - ramp(drawn - 0.6 * pixel, drawn + 0.6 * pixel, abs(distance - radius));
}

vec2 onGround(vec3 centre, vec3 up) {
  vec3 offset = vPoint - centre;
  vec3 east = normalize(cross(vec3(1e-4, 0.0, 1.0), uEye + centre));
  return vec2(dot(offset, east), dot(offset, cross(up, east)));
}

// A dashed circle, and a small one in its middle. From afar it keeps a size that can be seen.
float padMark(vec3 up, float range) {
  float radius = max(uPad.w, 0.011 * length(uPad.xyz));
  vec2 at = onGround(uPad.xyz, up);
  float distance = length(at), pixel = fwidth(distance);
  if (uPad.w == 0.0 || length(vPoint - uPad.xyz) > 1.6 * radius) return 0.0;
  float dashes = ramp(-0.5, -0.3, cos(12.0 * atan(at.y, at.x + 1e-6)));
  float middle = ring(distance, min(0.2 * radius, 6.0 + 0.002 * range), 0.06, pixel);
  // Seen edge on, it would be a bar across the landscape.
  float slant = mix(0.2, 1.0, ramp(0.02, 0.25, -dot(vPoint, up) / range));
  return slant * max(dashes * ring(distance, radius, 0.004 * radius, pixel), 0.7 * middle);
}

void main() {
  vec2 texel = (0.5 + vGrid * (uCell.w - 1.0)) / uCell.w;
  vec3 albedo = uAlbedo * texture(uColours, texel).rgb;
  vec3 up = normalize(uEye + vPoint);
  float range = length(vPoint);
  // Distant texels average away the slopes that give real relief its contrast.
  float relief = uRelief * (1.0 + 1.6 * range / (range + 1e5));
  vec3 normal = normalize(mix(up, 2.0 * texture(uNormals, texel).rgb - 1.0, relief));

  float steep = ramp(0.995, 0.9, dot(normal, up));
  vec3 grain = grainAt(range, 0.55 + 1.1 * steep);
  grain.xy *= 1.0 - 0.75 * ramp(5e3, 2e5, range);
  vec3 right = normalize(uRight - up * dot(uRight, up));
  normal = normalize(normal - 0.42 * (grain.x * right + grain.y * cross(up, right)));
  albedo *= 1.0 + 0.3 * grain.z;

  float burnt = length(vPoint - uScorch.xyz) / max(uScorch.w, 1e-3) + 0.25 * grain.z;
  albedo *= 1.0 - 0.8 * ramp(1.0, 0.15, burnt);

  float sunlit = unshadowed(vPoint);
  vec3 toCanopy = uCanopy.xyz - vPoint;
  float along = dot(toCanopy, uSun);
  float beside = length(toCanopy - along * uSun) / max(uCanopy.w, 1e-3);
  if (along > 0.0) sunlit *= 1.0 - ramp(1.0, 0.8, beside) * 0.6 / (1.0 + 0.002 * along);

  // Dust is rough, so it is brighter under a slanting Sun than a matt surface would be.
  // Its unseen bumps also soften the edge of the shade.
  float facing = dot(normal, uSun);
  facing = max(facing, 0.0) + 3.0 * pow(max(0.08 - abs(facing), 0.0), 2.0);
  float diffuse = 1.22 * facing / (0.82 + 0.35 * facing);
  // The lander hides the sky from the ground below it: a patch that darkens as it nears.
  float distance = length(onGround(uBelow.xyz, up)), pixel = fwidth(distance);
  float nearby = step(length(vPoint - uBelow.xyz), 20.0 + uBelow.w);
  float spread = 2.2 + 0.08 * uBelow.w;
  float hidden = nearby * ramp(spread, 0.0, distance) * 0.6 / (1.0 + 0.06 * uBelow.w);
  vec3 skylight = vSkylight * (0.35 + 0.65 * dot(normal, up)) + 0.05 * vSunlight * uSoil;
  skylight += nightlight(normal, up) * ramp(2e5, 2e4, range);
  vec3 light = (vSunlight * diffuse * sunlit + skylight) * (1.0 - hidden);
  vec3 colour = develop(albedo * (light + firelight(vPoint, normal)) * vHaze.a + vHaze.rgb);

  colour = mix(colour, vec3(0.55, 0.95, 1.0), 0.6 * padMark(up, range));
  // A ring that closes on the feet at touchdown.
  float cue = nearby * uCue * ring(distance, 2.5 + 0.12 * uBelow.w, 0.015, pixel);
  gl_FragColor = vec4(mix(colour, vec3(1.0), 0.4 * cue) + dither(gl_FragCoord.xy), 1.0);
}
