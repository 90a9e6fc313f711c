// The colour, and in alpha the magnitude.
in vec4 shine;
uniform float uPixelRatio;
uniform float uStarlight;
uniform float uThickening;
uniform float uCoreRadius;
out vec3 vColour;

void main() {
  vec3 ray = mat3(modelMatrix) * position;
  vec4 air = haze(ray, 1e12, uThickening, 6);
  bool set = dot(uEye, ray) < 0.0 && length(cross(uEye, ray)) < uCoreRadius;
  // The eye's scale, not the photometer's, or only a dozen would show.
  float brightness = min(1.5 * exp2(-0.47 * shine.a), 1.6);
  float seen = set ? 0.0 : uStarlight * pow(air.a + 1e-9, 0.3) * exp(-45.0 * air.rgb.g);
  vColour = shine.rgb * brightness * seen;
  gl_PointSize = max(uPixelRatio * clamp(4.6 - 0.5 * shine.a, 2.2, 5.5), 2.0);
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * ray, 0.0)).xyww;
  gl_Position.z *= 0.999999;
}
