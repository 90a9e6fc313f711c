// The centre and radius.
in vec4 place;
// The albedo and opacity.
in vec4 tint;
// The heat, from 0 to 1, and a seed.
in vec2 state;

out vec2 vAt;
out vec3 vPoint;
out vec4 vColour;
out vec3 vState;

void main() {
  vAt = position.xy;
  vec3 centre = modelMatrix[3].xyz + place.xyz;
  vPoint = centre + vec3(position.xy * place.w, 0.0) * mat3(viewMatrix);
  vec3 up = normalize(uEye + centre);
  float sunward = dot(normalize(vPoint - centre), uSun);
  vec3 light = sunlightAt(centre) * (0.32 + 0.4 * max(dot(up, uSun), 0.0) + 0.2 * sunward)
    + skylightAt(centre) + 0.5 * firelight(centre, normalize(uFireAt - centre + 0.01 * up));
  // It thins out as the camera nears, or one puff would fill the screen.
  vColour = vec4(tint.rgb * light, tint.a * ramp(0.6, 2.2, length(centre) / place.w));
  vState = vec3(state, place.w);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
