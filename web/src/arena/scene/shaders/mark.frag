varying vec2 vAt;
flat varying vec4 vPaint;
flat varying float vStyle;

// The styles, as in marks.ts.
const float DOT = 0.0;
const float GLOW = 1.0;
const float RING = 2.0;

void main() {
  float radius = length(vAt);
  float pixel = fwidth(radius);
  vec3 colour = vPaint.rgb;
  float cover;
  if (vStyle == DOT) {
    colour *= 0.15 + 0.85 * inside(radius - 0.66, pixel);
    cover = inside(radius - 0.92, pixel);
  } else if (vStyle == GLOW) {
    cover = 1.0 - smoothstep(0.1, 1.0, radius);
  } else if (vStyle == RING) {
    cover = max(inside(abs(radius - 0.92) - 0.035, pixel), 0.2 * radius * inside(radius - 0.92, pixel));
  } else {
    cover = (1.0 - vAt.x * vAt.x) * (0.5 - 0.5 * vAt.y);
  }
  gl_FragColor = vec4(colour, cover * vPaint.a);
}
