// The nearest craft's shadows. They fall straight down, which shows where each would land.
uniform vec4 uCasters[MOST_SHADOWS];
uniform int uCasterCount;

float sunlight(vec3 place) {
  float light = 1.0;
  for (int index = 0; index < uCasterCount; index++) {
    vec3 offset = place - uCasters[index].xyz;
    if (dot(offset.xy, offset.xy) > 120.0 || offset.z > 0.0) continue;
    float heading = uCasters[index].w;
    vec2 nose = vec2(sin(heading), cos(heading));
    vec2 body = vec2(dot(offset.xy, nose), dot(offset.xy, vec2(-nose.y, nose.x)));
    float blurM = 0.3 - 0.03 * offset.z;
    float cabin = length((body - vec2(0.7, 0.0)) / vec2(2.6, 1.0)) - 1.0;
    float boom = length(body - vec2(clamp(body.x, -5.8, 0.0), 0.0)) - 0.22;
    float shade = max(0.5 * inside(min(cabin, boom), blurM), 0.16 * inside(length(body) - 5.1, blurM));
    light *= 1.0 - shade * smoothstep(-160.0, 0.0, offset.z);
  }
  return light;
}
