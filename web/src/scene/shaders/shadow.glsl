// The lander's shadow, from a depth map that looks along the sunlight.

uniform highp sampler2DShadow uShadowMap;
// From a point to the map's unit cube.
uniform mat4 uShadowFrom;
uniform float uShadowSpan;

// 1 in full sunlight. The edge softens with distance, as the Sun is a disc.
float unshadowed(vec3 point) {
  vec3 at = (uShadowFrom * vec4(point, 1.0)).xyz;
  if (any(greaterThan(abs(at.xy - 0.5), vec2(0.49))) || at.z < 0.0) return 1.0;
  float behind = max(at.z - 0.5, 0.0) * uShadowSpan;
  float blur = min(0.0016 + 0.0022 * behind / uShadowSpan, 0.04);
  at.z = min(at.z - 0.003, 0.999);
#ifdef PLAIN
  float lit = 4.0 * textureLod(uShadowMap, at, 0.0);
#else
  vec3 a = vec3(0.94, 0.34, 0.0) * blur, b = vec3(-0.34, 0.94, 0.0) * blur;
  float lit = textureLod(uShadowMap, at + a, 0.0) + textureLod(uShadowMap, at - a, 0.0)
    + textureLod(uShadowMap, at + b, 0.0) + textureLod(uShadowMap, at - b, 0.0);
#endif
  return mix(0.25 * lit, 1.0, ramp(150.0, 900.0, behind));
}
