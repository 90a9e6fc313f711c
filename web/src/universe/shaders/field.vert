// The heat from 0 to 1, and the rank in brightness.
in vec2 kind;
uniform mat3 uToView;
// Of the stars' origin from the eye, in the unit of their positions.
uniform vec3 uOrigin;
// Stars fade out by this distance, beyond which their cells are not made.
uniform float uReach;
uniform float uShown;
uniform float uPixelRatio;
out vec3 vColour;

void main() {
  vec3 place = uOrigin + position;
  float range = length(place);
  float flux = 0.05 / (range * range + 0.002) / pow(kind.y + 0.004, 0.7);
  float seen = uShown * ramp(uReach, 0.7 * uReach, range) * ramp(0.0, 0.04, range);
  vec3 warm = mix(vec3(1.0, 0.62, 0.38), vec3(1.0, 0.96, 0.9), ramp(0.0, 0.5, kind.x));
  float size = uPixelRatio * min(2.4 + 0.8 * sqrt(flux), 5.5);
  // A point cannot be drawn smoothly on fewer pixels, so it is dimmed instead.
  gl_PointSize = max(size, 2.0);
  seen *= size / gl_PointSize;
  vColour = mix(warm, vec3(0.62, 0.76, 1.0), ramp(0.5, 1.0, kind.x)) * min(0.12 + 0.85 * sqrt(flux), 1.3) * seen;
  gl_Position = atInfinity(uToView * place / range);
}
