// Relative to the chunk's origin, with the size in w.
in vec4 place;
in vec4 tint;
uniform float uRockReach;

out vec3 vPoint;
out vec3 vNormal;
out vec3 vAlbedo;
out vec3 vSunlight;
out vec3 vSkylight;

void main() {
  vec3 foot = modelMatrix[3].xyz + place.xyz;
  vec3 up = normalize(uEye + foot);
  float seed = 100.0 * tint.a;
  vec3 side = normalize(cross(up, sin(seed + vec3(0.0, 2.0, 4.5))));
  mat3 axes = mat3(side * (1.0 + 0.4 * sin(3.0 * seed)), up * 0.62, cross(side, up));
  vec3 lumpy = position * (1.0 + 0.3 * sin(seed + dot(position, vec3(7.0, 11.0, 5.0))));
  float size = place.w * ramp(uRockReach, 0.6 * uRockReach, length(foot));
  vPoint = foot + axes * (lumpy + vec3(0.0, 0.2, 0.0)) * size;
  vNormal = axes * position;
  // Darker at the foot, where the sky is hidden.
  vAlbedo = uAlbedo * tint.rgb * (0.66 + 0.2 * sin(7.0 * seed) + 0.3 * position.y);
  vSunlight = sunlightAt(foot);
  vSkylight = skylightAt(foot);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
